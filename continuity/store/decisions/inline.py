"""Markdown within a line: links, code spans and emphasis."""

import html
import re

# Its text, then its target. Every part is bounded, so that a flood of brackets stays cheap.
LINK = re.compile(
    r"\[((?:[^\[\]\n]|\[[^\[\]\n]{0,80}\]){0,300}+)\] ?"
    r"\(((?:[^()\n]|\([^()\n]{0,80}\)){0,600}+)\)"
)
CODE = re.compile(r"(?<![`\\])(`{1,20}+)(?!`)(.{1,2000}?)(?<!`)\1(?!`)")
_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])")
_SHELTERED = re.compile(f"{CODE.pattern}|{_ESCAPED.pattern}")
_EMPHASIS = re.compile(
    r"(?<![\w*/])(\*{1,3}|_{1,3})(?![\s*/.])(.{1,400}?)(?<![\s*/])\1(?![a-z\d*])"
)
_TAG = re.compile(
    r"</?(?:a|b|i|u|p|em|br|hr|img|div|span|strong|sup|sub|code|font|details|summary|mark|"
    r"table|thead|tbody|tr|td|th|ul|ol|li|center)\b[^<>]{0,400}>"
)
_STRUCK = re.compile(r"~~[^~]{1,1000}~~|<(del|s|strike)>[^<]{0,1000}</\1>")
_ENTITY = re.compile(r"&#?\w{2,8};")
_MARKED = re.compile(r"[*_`\[<\\&~]")


def plain(text: str, keep_code: bool = False) -> str:
    """What a reader sees, on one line."""
    if not _MARKED.search(text):
        return " ".join(text.split())
    literals: list[str] = []

    def shelter(found: re.Match[str]) -> str:
        literals.append(found[3] or (found[0] if keep_code else found[2].strip()))
        return f"\0{len(literals) - 1}\0"

    text = " ".join(text.replace("\0", "").split())
    if "`" in text or "\\" in text:
        text = _SHELTERED.sub(shelter, text)
    if "[" in text:
        text = LINK.sub(r"\1", re.sub("!" + LINK.pattern, "", text))
        text = re.sub(r"\[\^\w{1,20}\]|\[!\w{1,12}\]", "", text)
        text = re.sub(r"!?\[([^\[\]]{0,200})\]\[[^\[\]]{0,80}\]", r"\1", text)
    text = _TAG.sub(" ", unstruck(text))
    for _ in ("outer", "inner"):
        text = _EMPHASIS.sub(r"\2", text) if "*" in text or "_" in text else text
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    parts = " ".join(text.split()).split("\0")
    return "".join(_restored(part, literals) if at % 2 else part for at, part in enumerate(parts))


def _restored(number: str, literals: list[str]) -> str:
    return literals[int(number)] if number.isdecimal() and int(number) < len(literals) else number


def unstruck(text: str) -> str:
    return _STRUCK.sub("", text) if "~~" in text or "</" in text else text


def escape(text: str) -> str:
    """Text that `plain` gives back as it is."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text)


def code(text: str) -> str:
    """A code span that holds any one line."""
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    pad = " " if "`" in text or text[:1] == text[-1:] == " " else ""
    return f"{fence}{pad}{text}{pad}{fence}"


def code_texts(text: str) -> list[str]:
    """What each code span holds."""
    held = [found[2] for found in CODE.finditer(text)]
    return [span[1:-1] if span[0] == span[-1] == " " and span.strip() else span for span in held]
