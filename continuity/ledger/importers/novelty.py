"""What of a conversation the project has already, and what is new.

A conversation is known again by its id in the source, or else by how it opens. An entry is known
again by its id, or else by its redacted content.
"""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from hashlib import sha256
from typing import Any

from continuity.ledger import events, sessions
from continuity.ledger.canonical import canonical
from continuity.ledger.events import NewEvent
from continuity.ledger.importers.conversation import Conversation, Entry
from continuity.ledger.importers.redaction import Redactor
from continuity.ledger.sessions import Session
from continuity.ledger.workspace import LedgerProject

# Enough to get past a system prompt, a greeting and its answer.
OPENING_ENTRIES = 4


class SessionFinder:
    def __init__(self, project: LedgerProject) -> None:
        self._project = project
        # Two conversations of one file are never one session, however alike they open.
        self._openings_met: Counter[str] = Counter()

    def session_id(self, source_id: str) -> str:
        """Derived, so that two imports at once make one session."""
        return events.id_from("sess", _digest(f"{self._project.id} {source_id}"))

    def find(self, conversation: Conversation, opening: list[Entry]) -> tuple[str, Session | None]:
        """The conversation's source id, and its session if it has one."""
        if conversation.id:
            source_id = f"{conversation.provider}:{conversation.id}"
            return source_id, self._load(source_id)
        marks = list(_opening_marks(opening))
        # Longest first: it may have been shorter when it was last imported.
        names = [
            f"{conversation.provider}:{sha256(b''.join(marks[:length])).hexdigest()[:32]}"
            for length in range(len(marks), 0, -1)
        ]
        for name in names:
            session = self._load(f"{name}-{self._openings_met[name]}")
            if session and all(map(bytes.__eq__, marks, _stored_marks(session))):
                return self._claim(name), session
        return self._claim(names[0]), None

    def _claim(self, name: str) -> str:
        self._openings_met[name] += 1
        return f"{name}-{self._openings_met[name] - 1}"

    def _load(self, source_id: str) -> Session | None:
        session = Session(self._project, self.session_id(source_id))
        if not os.path.exists(session.file):
            session = self._transferred.get(source_id, session)
        return sessions.load(self._project, session.id) if os.path.exists(session.file) else None

    @cached_property
    def _transferred(self) -> dict[str, Session]:
        """A session that came in a transfer has the id that its first project gave it."""
        return sessions.by_source(self._project)


class NewEvents:
    """The entries that the session lacks, redacted."""

    def __init__(self, session: Session, conversation: Conversation, source: str) -> None:
        self.count = self.secrets = self.private_files = 0
        self._session, self._conversation, self._source = session, conversation, source
        self._keys_met: Counter[tuple[str, str]] = Counter()
        self._stored_ids: set[str] = set()
        self._stored_contents: Counter[bytes] = Counter()
        for event in session.events():
            self._stored_ids.add(event["id"])
            self._stored_contents[_content_mark(event["type"], event["payload"])] += 1

    def __iter__(self) -> Iterator[NewEvent]:
        redactor, time = Redactor(), self._conversation.started
        for entry in self._conversation.entries:
            redactor.note(entry)
            time = entry.time or time
            id = self._event_id(entry) if entry.key else ""
            if id and id in self._stored_ids:
                continue
            payload, secrets_found, private_files = redactor.redact(entry)
            if id or not self._take_stored(entry.type, payload):
                self.count += 1
                self.secrets += secrets_found
                self.private_files += private_files
                yield NewEvent(entry.type, payload, time, self._source, id)

    def _event_id(self, entry: Entry) -> str:
        self._keys_met[entry.key, entry.type] += 1
        nth = self._keys_met[entry.key, entry.type]
        return events.id_from("evt", _digest(f"{self._session.id} {entry.key} {entry.type} {nth}"))

    def _take_stored(self, type: str, payload: dict[str, Any]) -> bool:
        """A message may be repeated, so each stored one accounts for one entry."""
        if not self._stored_contents:
            return False
        mark = _content_mark(type, payload)
        self._stored_contents[mark] -= 1
        return self._stored_contents[mark] >= 0


def _opening_marks(opening: list[Entry]) -> Iterator[bytes]:
    redactor = Redactor()
    for entry in opening:
        redactor.note(entry)
        yield _content_mark(entry.type, redactor.redact(entry).payload)


def _stored_marks(session: Session) -> Iterable[bytes]:
    return (_content_mark(event["type"], event["payload"]) for event in session.events())


def _content_mark(type: str, payload: dict[str, Any]) -> bytes:
    if type == "message":
        return _digest(f"{payload['role']} {payload['content']}")
    return sha256(type.encode() + canonical(payload)).digest()[:16]


def _digest(text: str) -> bytes:
    return sha256(text.encode("utf-8", "surrogatepass")).digest()[:16]
