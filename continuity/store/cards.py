"""The one-line form of milestones, outcomes and facts: `- [mark] ID | key: value | ...`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from continuity.store.markdown import BULLET, Heading, Item, Outline, unescape
from continuity.text import one_line

MARK = re.compile(r"\\?\[([^\[\]\\]{0,12})\\?\]")
_HEAD = re.compile(MARK.pattern + r"\s*(.*)")


class Card(NamedTuple):
    mark: str
    id: str
    fields: dict[str, str]


def items(outline: Outline, section: Heading) -> Iterator[Item]:
    """What should be a card: each bullet, an indented one too, and prose that starts like one."""
    for item in outline.items(section.body, section.end):
        if item.start in outline.fenced:
            continue
        lines = {at: without_bullet(outline.lines[at]) for at in range(item.start, item.end)}
        starts = [at for at, line in lines.items() if MARK.match(line) and "|" in line]
        if item.is_bullet and item.start not in starts:
            starts.insert(0, item.start)
        for start, end in zip(starts, [*starts[1:], item.end], strict=False):
            rest = [
                outline.lines[at] for at in range(start + 1, end) if at not in outline.commented
            ]
            yield Item(one_line(" ".join([lines[start], *rest])), start, end, True)


def parse(text: str, keys: Sequence[str], required: Sequence[str]) -> Card:
    """Raises ValueError, saying what is wrong. A `|` that starts no field is part of the text."""
    head, *parts = re.findall(r"(?:\\.?|[^|\\]+)+", text) or [""]
    marked = _HEAD.fullmatch(head.strip())
    if not marked:
        raise ValueError("it does not start with a mark in brackets")
    record_id = unescape(marked[2]).strip("*`")
    if not is_id(record_id):
        raise ValueError("no id stands between the mark and the first `|`")
    values: dict[str, list[str]] = {}
    last: list[str] = []
    for part in parts:
        key, colon, value = part.partition(":")
        if colon and (key := key.strip().lower()) in keys and key not in values:
            last = values[key] = [value]
        else:
            last.append(part)
    fields = {key: unescape("|".join(value).strip()) for key, value in values.items()}
    if missing := [key for key in required if not fields.get(key)]:
        raise ValueError(f"it has no `{missing[0]}:`")
    return Card(marked[1].strip().lower(), record_id, fields)


def is_id(text: str) -> bool:
    return bool(re.fullmatch(r"[\w.-]+", text))


def render(mark: str, record_id: str, fields: Mapping[str, str]) -> str:
    written = [f"{key}: {escape(value)}" for key, value in fields.items() if value]
    return " | ".join([f"- [{mark}] {record_id}", *written])


def remarked(line: str, mark: str) -> str:
    return MARK.sub(f"[{mark}]", line, count=1)


def escape(value: str) -> str:
    """One line that can start no field, and that `unescape` gives back."""
    return keep_backslashes(one_line(value)).replace("|", "\\|")


def keep_backslashes(text: str) -> str:
    """Double those that `unescape` would take for an escape."""
    return re.sub(r"\\(?=[\\#`~<>=|*_\[\]-])", r"\\\\", text)


def without_bullet(line: str) -> str:
    line = line.strip()
    bullet = BULLET.match(line)
    return line[bullet.end() :] if bullet else line
