"""Questions on the state. Each is a statement with its most telling words left blank."""

import re
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import pairwise
from typing import NamedTuple

from continuity.errors import ContinuityError
from continuity.ledger import bootstrap
from continuity.ledger.extraction import topics
from continuity.ledger.state import Statement
from continuity.store.secrets import REDACTED

MAX_QUESTIONS = 12
_BLANK, _WITHHELD = "____", "[…]"
_WORD = re.compile(r"\w(?:[\w+#]|[.,/'’-](?=\w))*")


class Question(NamedTuple):
    id: str
    question: str
    answer: str
    statement: Statement


class _Gap(NamedTuple):
    statement: Statement
    before: str
    answer: str
    after: str


def questions(statements: Sequence[Statement]) -> list[Question]:
    """The same for the same state, from the statements that a briefing puts first."""
    ranked = bootstrap.by_priority(statements)
    gaps: list[_Gap] = []
    taken: set[str] = set()
    for statement in (it for it in bootstrap.surely_briefed(ranked) if it.confidence != "low"):
        free = (gap for gap in _gaps(statement) if not topics.of(gap.answer) & taken)
        gap = next(filter(None, (_unambiguous(gap, ranked) for gap in free)), None)
        if gap:
            gaps.append(gap)
            taken |= topics.of(gap.answer)
        if len(gaps) == MAX_QUESTIONS:
            break
    if not gaps:
        raise ContinuityError("The state has nothing to ask about; see `continuity state show`.")
    return [_question(gap, taken) for gap in gaps]


def _gaps(statement: Statement) -> Iterator[_Gap]:
    """The best first: a name or a number, a pair of words, a word. Later words tell more."""
    text = statement.text
    words = [it for it in _WORD.finditer(text) if topics.of(it[0]) and it[0] not in REDACTED]
    names = [it.span() for it in words if it.start() and not it[0].islower()]
    pairs = [
        (first.start(), second.end())
        for first, second in pairwise(words)
        if text[first.end() : second.start()] == " "
    ]
    for start, end in [*names, *reversed(pairs), *(it.span() for it in reversed(words))]:
        if not topics.negated(text[start:end]) and end - start <= 40:
            yield _Gap(statement, text[:start], text[start:end], text[end:])


def _unambiguous(gap: _Gap, active: list[Statement]) -> _Gap | None:
    """A question may fit two statements. The answer's first letter may tell them apart."""
    for before in (gap.before, gap.before + gap.answer[:-1][:1]):
        if sum(it.text.startswith(before) and it.text.endswith(gap.after) for it in active) == 1:
            return gap._replace(before=before)
    return None


def _question(gap: _Gap, answers: set[str]) -> Question:
    def withheld(text: str) -> str:
        """No question gives away an answer."""
        return _WORD.sub(lambda word: _WITHHELD if topics.of(word[0]) & answers else word[0], text)

    asked = f"{withheld(gap.before)}{_BLANK}{withheld(gap.after)}"
    kind = gap.statement.category.replace("_", " ")
    id = "q_" + sha256(f"{gap.statement.id} {len(gap.before)}".encode()).hexdigest()[:8]
    return Question(id, f"Fill the blank ({kind}): {asked}", gap.answer, gap.statement)
