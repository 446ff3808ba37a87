"""The structure of a Markdown file, with line numbers: front matter, headings and bullets.

Positions are indexes into `Outline.lines`; people are shown the index plus one.
"""

import re
from typing import NamedTuple

from mistune.block_parser import BlockParser
from mistune.core import BlockState

BULLET = re.compile(r"( *)(?:[-*+•]|\d{1,9}[.)])(?:[ \t\xa0]+|$)")
_UNDERLINE = re.compile(r" {0,3}(=+|-+)[ \t]*")
# Mistune's search for a heading's closing `#` takes the square of a run of spaces.
_LONG_HEADING = 300


class Heading(NamedTuple):
    level: int
    text: str
    start: int
    body: int  # its first line of content
    end: int  # the next heading of this level or above, or the end of the file


class Item(NamedTuple):
    """A bullet with all its wrapped and nested lines, or a paragraph."""

    text: str
    start: int
    end: int
    is_bullet: bool


class Outline:
    def __init__(self, text: str) -> None:
        self.lines = text.removesuffix("\n").split("\n")
        # The lines between the two `---`, if the file has them.
        self.front_matter = _front_matter(self.lines)
        self.body = self.front_matter.stop + 1 if self.front_matter else 0
        scanner = _Scanner(self.lines, self.body)
        # Lines of fenced code and of HTML comments, where Markdown marks mean nothing.
        self.fenced, self.commented = scanner.fenced, scanner.commented
        self.headings = _with_ends(scanner.headings, len(self.lines))

    def items(self, start: int, end: int) -> list[Item]:
        """The top-level bullets and paragraphs in a span, each joined into one line."""
        skipped = self.commented.union(
            *(range(h.start, h.body) for h in self.headings if start <= h.start < end)
        )
        spans: list[list[int]] = []
        indent: int | None = None  # of the open bullet
        for at in range(start, end):
            line = self.lines[at].expandtabs(4)
            if not line.strip() or at in skipped or _UNDERLINE.fullmatch(line):
                continue
            depth = len(line) - len(line.lstrip(" "))
            bullet = at not in self.fenced and BULLET.match(line)
            is_nested = indent is not None and depth >= indent + 2
            if is_nested or (spans and not bullet and spans[-1][-1] == at - 1):
                spans[-1].append(at)
            else:
                spans.append([at])
                indent = depth if bullet else None
        return [self._item(span) for span in spans]

    def _item(self, span: list[int]) -> Item:
        text = " ".join(self.lines[at].strip() for at in span)
        bullet = None if span[0] in self.fenced else BULLET.match(text)
        return Item(text[bullet.end() :] if bullet else text, span[0], span[-1] + 1, bool(bullet))


def inert(text: str) -> list[str]:
    """The lines of a user's text, escaped so that none opens a heading, fence or comment."""
    opener = re.compile(r"^( {0,3})(#{1,6}(?:\s|$)|```|~~~|<!--|[=-]+\s*$|[<>|]{7})")
    return [opener.sub(r"\1\\\2", line).rstrip() for line in text.strip().splitlines()]


def unescape(text: str) -> str:
    """Undo the backslashes that our writers and Markdown formatters add."""
    return re.sub(r"\\([\\#`~<>=|*_\[\]-])", r"\1", text) if "\\" in text else text


def _front_matter(lines: list[str]) -> range:
    first = next((at for at, line in enumerate(lines) if line.strip()), 0)
    if lines[first].strip() == "---":
        for at in range(first + 1, len(lines)):
            if lines[at].rstrip() in ("---", "..."):
                # Without a single `key:`, these are two rules around ordinary text.
                said = [line for line in lines[first + 1 : at] if line.strip()[:1] not in "#"]
                is_text = said and not any(":" in line for line in said)
                return range(0) if is_text else range(first + 1, at)
    return range(0)


def _with_ends(headings: list[Heading], length: int) -> list[Heading]:
    ends = [length] * 7
    closed = []
    for heading in reversed(headings):
        closed.append(Heading(*heading[:-1], min(ends[: heading.level + 1])))
        ends[heading.level] = heading.start
    return closed[::-1]


class _Scanner:
    """Runs mistune's block rules for fences and headings alone, noting where each matched.

    Its full parse gives no positions, and spends most of its time on lists.
    """

    _parser = BlockParser()
    _rules = _parser.compile_sc(["fenced_code", "atx_heading", "setex_heading"])
    # A literal line break is found much faster than `^`.
    _candidate = re.compile(r"\n {0,3}(?:#|[=-]+[ \t]*\n|```|~~~|<!--)")

    def __init__(self, lines: list[str], first: int) -> None:
        self.headings: list[Heading] = []
        self.fenced: set[int] = set()
        self.commented: set[int] = set()
        self._lines, self._first = lines, first
        self._state = BlockState()
        self._state.process("\n".join(["", *lines[first:], ""]).replace("\xa0", " "))
        source, position, at = self._state.src, 1, first
        self._last_comment_end = source.rfind("-->")
        while found := self._candidate.search(source, position - 1):
            start = found.start() + 1
            at += source.count("\n", position, start)
            position = self._block(found[0], start, at)
            at += source.count("\n", start, position)

    def _block(self, opener: str, start: int, at: int) -> int:
        """Note the block that starts on line `at`, and return where it ends."""
        source = self._state.src
        end = source.index("\n", start) + 1
        if opener.endswith("<!--") and start < self._last_comment_end:
            end = source.index("\n", source.index("-->", start)) + 1
            self.commented.update(range(at, at + source.count("\n", start, end)))
        elif rule := self._rules.match(source, start):
            self._state.cursor = start
            if rule.lastgroup == "setex_heading":
                self._underlined(at)
            elif rule.lastgroup == "atx_heading" and end - start > _LONG_HEADING:
                marks, *text = source[start:end].split(maxsplit=1)
                self.headings.append(Heading(len(marks[:6]), "".join(text).strip(), at, at + 1, 0))
            elif parsed := self._parser.parse_method(rule, self._state):
                end, token = max(end, parsed), self._state.tokens.pop()
                if token["type"] == "heading":
                    level = token["attrs"]["level"]
                    self.headings.append(Heading(level, token["text"], at, at + 1, 0))
                else:
                    self.fenced.update(range(at, at + source.count("\n", start, end)))
        return end

    def _underlined(self, at: int) -> None:
        """A rule under a lone line of text makes it a heading; under a list it does not."""
        text = self._lines[at - 1] if at > self._first else ""
        is_prose = text.strip() and not (BULLET.match(text) or _UNDERLINE.fullmatch(text))
        if (
            is_prose
            and text[0] not in "|>"
            and not self._is_break(at - 1)
            and self._is_break(at - 2)
        ):
            level = 1 if "=" in self._lines[at] else 2
            self.headings.append(Heading(level, text.strip(), at - 1, at + 1, 0))

    def _is_break(self, at: int) -> bool:
        """Whether a line is no part of a paragraph."""
        return (
            at < self._first
            or not self._lines[at].strip()
            or at in self.fenced
            or at in self.commented
            or bool(self.headings and at < self.headings[-1].body)
        )
