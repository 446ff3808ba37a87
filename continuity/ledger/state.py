"""A project's working state: the statements of all its sessions, in the order they were said.

It is derived from the events on each reading. A long session's findings are cached beside it,
under a digest of its events and of the rules, so they cannot be out of date.
"""

import contextlib
import functools
import hashlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from continuity.errors import ContinuityError
from continuity.ledger import integrity, private, sessions
from continuity.ledger.extraction.replacing import History, Said
from continuity.ledger.sessions import Session
from continuity.ledger.workspace import LedgerProject
from continuity.store import secrets

CONFIDENCES = ("high", "medium", "low")
TITLES = {
    "objective": "Objectives",
    "requirement": "Requirements",
    "constraint": "Constraints",
    "decision": "Decisions",
    "next_action": "Next actions",
    "completed": "Completed",
    "failure": "Failures",
    "assumption": "Assumptions",
    "open_question": "Open questions",
}
_WORTH_CACHING_BYTES = 16 * 1024


class Statement(NamedTuple):
    id: str
    category: str
    text: str
    confidence: str
    # "user" if the user ever said it, else "assistant".
    role: str
    # When it was last said.
    said_at: str
    source_event_ids: list[str]
    replaced_by: str = ""

    @property
    def status(self) -> str:
        return "superseded" if self.replaced_by else "active"

    def as_json(self) -> dict[str, Any]:
        return {**self._asdict(), "status": self.status, "replaced_by": self.replaced_by or None}


class _Finding(NamedTuple):
    time: str
    message: int
    event_id: str
    role: str
    category: str
    text: str
    confidence: str


def statements(project: LedgerProject, refresh: bool = False) -> list[Statement]:
    """Oldest first. A sentence said twice is one statement with two sources."""
    found = [(it, s.id) for s in sessions.listed(project) for it in _findings(s, refresh)]
    history = History()
    sayings: dict[str, list[_Finding]] = {}
    for it, session_id in sorted(found, key=lambda pair: pair[0].time):
        id = _id(it)
        sayings[id] = sayings.pop(id, [])
        sayings[id].append(it)
        history.add(Said(id, it.category, it.text, it.role, session_id, it.message))
    return [_merged(id, said, history.replaced_by.get(id, "")) for id, said in sayings.items()]


def warning(project: LedgerProject) -> str:
    """What to say beside anything drawn from a ledger that does not verify. Else ""."""
    if not any(problem.is_error for problem in integrity.verify_project(project)):
        return ""
    return (
        "Warning: the ledger does not verify, so what it says may have been changed. "
        "See `continuity verify-ledger --all`."
    )


def _id(finding: _Finding) -> str:
    said = f"{finding.category} {finding.text.casefold().replace('’', chr(39)).rstrip('.!')}"
    return "stmt_" + hashlib.sha256(said.encode("utf-8", "surrogatepass")).hexdigest()[:12]


def _merged(id: str, sayings: list[_Finding], replaced_by: str) -> Statement:
    best = min(sayings, key=lambda it: (it.role != "user", CONFIDENCES.index(it.confidence)))
    sources = list(dict.fromkeys(it.event_id for it in sayings))
    said_at = sayings[-1].time
    return Statement(
        id, best.category, best.text, best.confidence, best.role, said_at, sources, replaced_by
    )


def _findings(session: Session, refresh: bool) -> list[_Finding]:
    # Continuum's sessions record no size, so its workspace is never written to.
    if session.ledger_bytes < _WORTH_CACHING_BYTES or not os.path.isfile(session.events_file):
        return list(_extracted(session))
    file = os.path.join(session.folder, "statements.json")
    with open(session.events_file, "rb") as stream:
        key = hashlib.file_digest(stream, "sha256").hexdigest() + _rules_digest()
    with contextlib.suppress(ContinuityError, OSError, KeyError, TypeError):
        if not refresh and (cached := private.read_json(file))["key"] == key:
            return [_Finding(*row) for row in cached["findings"]]
    found = list(_extracted(session))
    with contextlib.suppress(ContinuityError, OSError):
        private.write_json(file, {"key": key, "findings": found})
    return found


def _extracted(session: Session) -> Iterator[_Finding]:
    # Imported here, since compiling the rules costs more than reading the cache.
    from continuity.ledger.extraction.statements import extract

    time = ""
    messages = (event for event in session.events() if event["type"] == "message")
    for number, event in enumerate(messages):
        # Within a session the order of events counts, whatever their clocks said.
        time, role = max(time, event["timestamp"]), event["payload"]["role"]
        for found in extract(role, secrets.redact(event["payload"]["content"])[0]):
            yield _Finding(time, number, event["id"], role, *found)


@functools.cache
def _rules_digest() -> str:
    sources = [*sorted(Path(__file__).with_name("extraction").glob("*.py")), Path(secrets.__file__)]
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
