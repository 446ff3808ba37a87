"""A text file as lines that know whether they are code, where no role marker counts."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from continuity.errors import FileError
from continuity.ledger.importers.source import Source

_FENCE = re.compile(r"[ \t]*+(`{3,}+(?=[^`]*$)|~{3,}+)(.*)")
_RULE = re.compile(r" {0,3}(?:-{3,}|_{3,}|\*{3,})\s*")


class Line(NamedTuple):
    text: str
    is_code: bool


class Turn(NamedTuple):
    # None for what stands before the first marker.
    marker: re.Match[str] | None
    lines: list[Line]


def read(source: Source) -> Iterator[str]:
    position = 0
    with source.open() as stream:
        for number, raw in enumerate(stream, 1):
            position += len(raw)
            source.reached(position)
            try:
                text = raw.decode().removeprefix("\ufeff")
            except UnicodeDecodeError as error:
                raise FileError(source.name, number, "it is not UTF-8; save it as UTF-8") from error
            yield from text.removesuffix("\n").removesuffix("\r").split("\r")


def marked(source: Source, ends_code: Callable[[str], object] | None = None) -> Iterator[Line]:
    """`ends_code` tells a line that cannot be code, in case an answer broke off in a fence."""
    fence, opened_at = "", 0
    for number, text in enumerate(read(source), 1):
        if fence and ends_code and ends_code(text):
            fence = ""
        found = _FENCE.match(text)
        yield Line(text, bool(fence or found))
        if found and not fence:
            fence, opened_at = found[1], number
        elif found and found[1].startswith(fence) and not found[2].strip():
            fence = ""
    if fence:
        source.warn(
            f"{source.name}:{opened_at}: this code fence is never closed, so all that follows "
            "is one message. Close it if that is wrong."
        )


def turns(lines: Iterable[Line], marker: Callable[[str], re.Match[str] | None]) -> Iterator[Turn]:
    turn = Turn(None, [])
    for line in lines:
        if not line.is_code and (found := marker(line.text)):
            yield turn
            turn = Turn(found, [])
        else:
            turn.lines.append(line)
    yield turn


def is_rule(text: str) -> bool:
    return bool(_RULE.fullmatch(text))


def joined(lines: list[Line]) -> str:
    """Without the rule that parts a turn from the next."""
    text = "\n".join(line.text for line in lines).rstrip()
    before, _, last = text.rpartition("\n")
    return before if is_rule(last) else text


def title(lines: list[Line]) -> str:
    return next((line.text[2:].strip() for line in lines if line.text.startswith("# ")), "")
