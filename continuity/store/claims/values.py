"""A claim's fields as people type them. Each reader raises ValueError with the form it wants."""

import datetime
from collections.abc import Callable, Sequence
from typing import Any

from continuity.store import dates
from continuity.store.claims.claim import STATUSES, TYPES, evidence_item


def now() -> str:
    return datetime.datetime.now(datetime.UTC).isoformat()


def text(value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError("write one text")
    return value


def time(value: Any) -> str:
    """In UTC, so that times sort as texts."""
    typed = text(value).strip().upper()
    try:
        try:
            moment = datetime.datetime.fromisoformat(typed)
        except ValueError:
            moment = datetime.datetime.fromisoformat(dates.parse(typed))
        return (
            moment.replace(tzinfo=moment.tzinfo or datetime.UTC)
            .astimezone(datetime.UTC)
            .isoformat()
        )
    except (ValueError, OverflowError) as error:
        raise ValueError("write a time such as 2026-10-15T10:00:00Z") from error


def confidence(value: Any) -> float:
    try:
        number = float(str(value).replace(",", "."))
    except ValueError:
        number = -1.0
    if not 0 <= number <= 1:
        raise ValueError("write a number from 0 to 1")
    return round(number, 4)


def texts(value: Any) -> tuple[str, ...]:
    if isinstance(value, str):
        return tuple(filter(None, map(str.strip, value.split(","))))
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise ValueError("write a list of texts")
    return tuple(value)


def evidence(value: Any) -> tuple[dict[str, str], ...]:
    listed = value if isinstance(value, list) else [value]
    tables = _tables([{"ref": item} if isinstance(item, str) else item for item in listed], "ref")
    return tuple(
        evidence_item(it["ref"], it.get("kind", "ref"), it.get("note", "")) for it in tables
    )


def _tables(value: Any, required: str) -> tuple[dict[str, str], ...]:
    if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
        raise ValueError(f"write a list whose items each have `{required}:`")
    tables = tuple(
        {str(key).lower(): text(it) for key, it in item.items() if it is not None} for item in value
    )
    if not all(required in table for table in tables):
        raise ValueError(f"give each item its `{required}:`")
    return tables


def _one_of(choices: Sequence[str]) -> Callable[[Any], str]:
    def read(value: Any) -> str:
        if (choice := text(value).strip().lower()) not in choices:
            raise ValueError(f"write one of {', '.join(choices)}")
        return choice

    return read


READERS: dict[str, Callable[[Any], Any]] = {
    "type": _one_of(TYPES),
    "status": _one_of(STATUSES),
    "subject": text,
    "confidence": confidence,
    "source_agent": text,
    "session_id": text,
    "created_at": time,
    "updated_at": time,
    "evidence": evidence,
    "tags": texts,
    "supersedes": lambda value: tuple(dict.fromkeys(texts(value))),
    "verified_by": text,
    "verified_at": time,
    "deleted_at": time,
    "promoted_to": text,
    "earlier": lambda value: _tables(value, "content"),
}
