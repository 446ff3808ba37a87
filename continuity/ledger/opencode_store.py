"""OpenCode keeps all its sessions in one SQLite file. We only read it."""

import contextlib
import json
import sqlite3
from pathlib import Path
from typing import Any

from continuity.errors import ContinuityError


def changed_at(file: str, session: str) -> float:
    """When the session last changed, in seconds since the epoch, or 0 if it is not there."""
    [(latest,)] = _rows(file, "SELECT max(time_updated) FROM part WHERE session_id = ?", session)
    return float(latest or 0) / 1000


def export(file: str, session: str) -> dict[str, Any]:
    """The session as `opencode export` prints it."""
    about = _rows(file, "SELECT title, revert FROM session WHERE id = ?", session)
    title, revert = about[0] if about else ("", None)
    sent = "SELECT id, data FROM message WHERE session_id = ? ORDER BY time_created, id"
    parts = "SELECT message_id, id, data FROM part WHERE session_id = ? ORDER BY id"
    try:
        messages: dict[str, dict[str, Any]] = {
            id: {"info": {**json.loads(data), "id": id}, "parts": []}
            for id, data in _rows(file, sent, session)
        }
        for message, id, data in _rows(file, parts, session):
            if message in messages:
                messages[message]["parts"].append({**json.loads(data), "id": id})
        info = {"id": session, "title": title, "revert": json.loads(revert or "null")}
    except (ValueError, TypeError) as error:
        raise ContinuityError(f"{file} holds a damaged message.") from error
    return {"info": info, "messages": list(messages.values())}


def _rows(file: str, query: str, session: str) -> list[Any]:
    # Where its folder is read-only, a database in WAL mode opens only as immutable.
    for mode in ("mode=ro", "immutable=1"):
        try:
            uri = f"{Path(file).absolute().as_uri()}?{mode}"
            with contextlib.closing(sqlite3.connect(uri, timeout=2, uri=True)) as database:
                return database.execute(query, (session,)).fetchall()
        except sqlite3.Error as error:
            fault = error
    raise ContinuityError(f"Cannot read {file}: {fault}.")
