"""The address of each page."""

from urllib.parse import urlencode

from continuity.record import Record
from continuity.server.guards import PAGES


def of_page(path: str, /, **fields: object) -> str:
    return with_fields(f"{PAGES}/{path}" if path else "/", **fields)


def with_fields(path: str, /, **fields: object) -> str:
    given = {name: value for name, value in fields.items() if value}
    return path + (f"?{urlencode(given, safe='/', errors='replace')}" if given else "")


def of_record(record: Record) -> str:
    """A file identifies a decision, since two folders may use one name."""
    if record.kind == "event":
        return of_page("event", id=record.id)
    if record.kind == "decision":
        return of_page("record", file=record.file)
    return of_page("record", id=record.id, file=record.file)
