"""An event: its seven types, its schema, its hash and its line. All are Continuum's.

Our lines add `previous`, the link of the line before, which makes them a chain.
"""

import codecs
import json
import os
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from hashlib import sha256
from typing import Any, NamedTuple, NoReturn

from continuity.ledger.canonical import canonical

# As in the file: id, type, projectId, sessionId, timestamp, sequence, schemaVersion, hash,
# source, payload and, in a chained line, previous.
Event = dict[str, Any]

SCHEMA_VERSION = "1.0.0"
CHAIN_START = "0" * 64
# What each type's payload must hold: a JSON type, or one of some words. It may hold more.
PAYLOADS: dict[str, dict[str, type | tuple[str, ...]]] = {
    "message": {"role": ("user", "assistant", "system"), "content": str},
    "tool_call": {"toolName": str, "input": dict},
    "tool_result": {"toolName": str, "output": str},
    "command": {"command": str},
    "command_output": {"commandEventId": str},
    "artifact": {"action": ("create", "update", "delete", "reference"), "uri": str},
    "system": {
        "action": ("session_start", "session_end", "checkpoint", "error", "pause", "resume")
    },
}
_HASHED = ("payload", "projectId", "sequence", "sessionId", "source", "timestamp", "type")
_TIME = r"\d{4}-(?:0[1-9]|1[0-2])-[0-3]\d" r"T[0-2]\d:[0-5]\d:[0-6]\d(?:\.\d+)?Z"
_TEXT_FIELDS = [
    (field, re.compile(form, re.ASCII | re.DOTALL).fullmatch, wanted)
    for field, form, wanted in (
        ("id", r"evt_[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", "`evt_` and a lower-case UUID"),
        ("projectId", ".+", "a text"),
        ("sessionId", ".+", "a text"),
        ("timestamp", _TIME, "a UTC time such as 2026-01-31T09:30:00.000Z"),
        ("schemaVersion", r"1\.\d+\.\d+", "a version 1.x.y"),
        ("hash", "[0-9a-f]{64}", "64 lower-case hex digits"),
        ("source", ".+", "a text"),
    )
]


class NewEvent(NamedTuple):
    """What a writer knows. `appending.append` adds the rest. Redact secrets first."""

    type: str
    payload: dict[str, Any]
    # From `timestamp()`. Empty means now.
    timestamp: str = ""
    source: str = "cli"
    # From `new_id("evt")`, where another event must refer to this one. Empty makes one.
    id: str = ""


def new_id(prefix: str) -> str:
    """`evt`, `sess` or `proj`, and a random UUID. The `uuid` module takes three times as long."""
    return id_from(prefix, os.urandom(16))


def id_from(prefix: str, digest: bytes) -> str:
    """An id in the form of `new_id`, always the same for the same 16 bytes or more."""
    x = digest.hex()
    return f"{prefix}_{x[:8]}-{x[8:12]}-4{x[13:16]}-{'89ab'[digest[8] >> 6]}{x[17:20]}-{x[20:32]}"


def timestamp(moment: datetime | None = None) -> str:
    """A moment, by default now, as the ledger writes it. One without a zone is taken as UTC."""
    moment = moment or datetime.now(UTC)
    if moment.tzinfo:
        moment = moment.astimezone(UTC).replace(tzinfo=None)
    return moment.isoformat(timespec="milliseconds") + "Z"


def minute(stamp: str) -> str:
    """A timestamp as people are shown it."""
    return f"{stamp[:10]} {stamp[11:16]} UTC"


def event_hash(event: Event) -> str:
    return sha256(canonical({field: event[field] for field in _HASHED})).hexdigest()


def link(previous: str, line: bytes) -> str:
    """Stands for a whole line and, through `previous`, for every line before it."""
    return sha256(previous.encode("ascii", "replace") + line).hexdigest()


def schema_fault(event: Any) -> str:
    """What keeps a JSON value from being an event, or "" if nothing does."""
    if type(event) is not dict:
        return "an event must be a JSON object"
    for field, matches, wanted in _TEXT_FIELDS:
        value = event.get(field)
        if type(value) is not str or not matches(value):
            return f"`{field}` must be {wanted}"
    sequence = event.get("sequence")
    if type(sequence) is not int or sequence < 0:
        return "`sequence` must be a whole number, 0 or more"
    return payload_fault(event.get("type"), event.get("payload"))


def payload_fault(kind: Any, payload: Any) -> str:
    if type(kind) is not str or kind not in PAYLOADS:
        return f"`type` must be one of {', '.join(PAYLOADS)}"
    if type(payload) is not dict:
        return "`payload` must be an object"
    for field, allowed in PAYLOADS[kind].items():
        if isinstance(allowed, tuple):
            if payload.get(field) not in allowed:
                return f"`payload.{field}` must be one of {', '.join(allowed)}"
        elif type(payload.get(field)) is not allowed:
            return f"`payload.{field}` must be {'a text' if allowed is str else 'an object'}"
    return ""


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not JSON")


_decode = json.JSONDecoder(parse_constant=_refuse_constant).decode
_encode = json.JSONEncoder(
    ensure_ascii=False, check_circular=False, allow_nan=False, separators=(",", ":")
).encode


def to_line(event: Event) -> bytes:
    try:
        # Half a surrogate pair comes out as its JSON escape.
        return _encode(event).encode("utf-8", "backslashreplace")
    except (ValueError, TypeError):
        return canonical(event)  # a number that JSON lacks, such as NaN, is written as hashed


def from_line(line: bytes) -> Any:
    """Raises ValueError if the line is not JSON."""
    try:
        return _decode(line.decode())
    except RecursionError as error:
        raise ValueError("it is nested too deeply") from error


def lines(file: str) -> Iterator[tuple[int, bytes]]:
    """Each line that is not blank, with its number. Only LF ends one: U+2028 occurs inside."""
    with open(file, "rb") as stream:
        for number, raw in enumerate(stream, 1):
            if line := (raw.removeprefix(codecs.BOM_UTF8) if number == 1 else raw).strip():
                yield number, line


def read(file: str) -> Iterator[Event]:
    """Stream a file's events. Lines that are not events are left for `integrity` to name."""
    if not os.path.exists(file):
        return
    for _, line in lines(file):
        try:
            event = from_line(line)
        except ValueError:
            continue
        if not schema_fault(event):
            yield event
