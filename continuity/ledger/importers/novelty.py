"""What of a conversation the project has already, and what is new.

A conversation is known again by its id in the source, or else by agreeing with a session for as
long as both go on. An entry is known again by its id, or else by its redacted content.
"""

import os
import re
from collections import Counter
from collections.abc import Iterator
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
from continuity.store import secrets

# A conversation that has no id is named after so many entries: a system prompt and a greeting.
_NAMING_ENTRIES = 4
# And so many are compared with each session of that name, since templates open alike.
OPENING_ENTRIES = 1000
_SESSIONS_COMPARED = 100


class SessionFinder:
    def __init__(self, project: LedgerProject) -> None:
        self._project = project
        # By name. Two conversations of one file are never one session, so a match is taken out.
        self._unmatched: dict[str, list[Session]] = {}
        self._next_number: dict[str, int] = {}

    def session_id(self, source_id: str) -> str:
        """Derived, so that two imports at once make one session."""
        return events.id_from("sess", _digest(f"{self._project.id} {source_id}"))

    def find(self, conversation: Conversation, opening: list[Entry]) -> tuple[str, Session | None]:
        """The conversation's source id, and its session if it has one."""
        if conversation.id:
            id = conversation.id
            # Redacted, two ids would be one.
            id = _digest(id).hex() if secrets.redact(id)[1] else id
            source_id = f"{conversation.provider}:{id}"
            return source_id, self._load(source_id)
        marks = [_content_mark(it.type, it.payload) for it in _redacted(opening[:_NAMING_ENTRIES])]
        # Longest first: it may have been shorter when it was last imported.
        names = [
            f"{conversation.provider}:{sha256(b''.join(marks[:length])).hexdigest()[:32]}"
            for length in range(len(marks), 0, -1)
        ]
        for name in names:
            for session in self._named(name)[:_SESSIONS_COMPARED]:
                if _is_same_chat(session, opening):
                    self._unmatched[name].remove(session)
                    return session.source_id, self._load(session.source_id)
        self._next_number[names[0]] += 1
        return f"{names[0]}-{self._next_number[names[0]] - 1}", None

    def _named(self, name: str) -> list[Session]:
        """They are numbered from 0, with gaps where one was deleted."""
        if name not in self._unmatched:
            found, number = [], 0
            while (session := self._load(f"{name}-{number}")) or number < self._ends[name]:
                found += [session] if session else []
                number += 1
            self._unmatched[name], self._next_number[name] = found, number
        return self._unmatched[name]

    @cached_property
    def _ends(self) -> Counter[str]:
        """The highest number of each name."""
        ends: Counter[str] = Counter()
        for name, _, number in (it.rpartition("-") for it in self._by_source):
            if re.fullmatch("[0-9]{1,5}", number):
                ends[name] = max(ends[name], int(number))
        return ends

    def _load(self, source_id: str) -> Session | None:
        session = Session(self._project, self.session_id(source_id))
        if not os.path.exists(session.file):
            # One that came in a transfer has the id that its first project gave it.
            session = self._by_source.get(source_id, session)
        return sessions.load(self._project, session.id) if os.path.exists(session.file) else None

    @cached_property
    def _by_source(self) -> dict[str, Session]:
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


def _redacted(opening: list[Entry]) -> Iterator[Entry]:
    redactor = Redactor()
    for entry in opening:
        redactor.note(entry)
        yield entry._replace(payload=redactor.redact(entry).payload)


def _is_same_chat(session: Session, opening: list[Entry]) -> bool:
    entries = _redacted(opening)
    entry = next(entries, None)
    for event in session.events():
        if entry is None:
            break
        if _content_mark(event["type"], event["payload"]) == _content_mark(*entry[:2]):
            entry = next(entries, None)
        elif not _is_unfinished(event["payload"], entry.payload):
            return False
    return True


def _is_unfinished(stored: dict[str, Any], whole: dict[str, Any]) -> bool:
    """Whether an answer was imported while it was still being written."""
    is_answer = stored.get("role") == whole.get("role") == "assistant"
    return is_answer and str(whole.get("content")).startswith(str(stored.get("content")))


def _content_mark(type: str, payload: dict[str, Any]) -> bytes:
    if type == "message":
        return _digest(f"{payload['role']} {payload['content']}")
    return sha256(type.encode() + canonical(payload)).digest()[:16]


def _digest(text: str) -> bytes:
    return sha256(text.encode("utf-8", "surrogatepass")).digest()[:16]
