"""Markdown within a line: links, code spans and emphasis."""

import re

# Its text, then its target. Every part is bounded, so that a flood of brackets stays cheap.
LINK = re.compile(
    r"\[((?:[^\[\]\n]|\[[^\[\]\n]{0,80}\]){0,300}+)\] ?"
    r"\(((?:[^()\n]|\([^()\n]{0,80}\)){0,600}+)\)"
)
# These begin with their mark and then look behind it, which is much faster than the reverse.
CODE = re.compile(r"(`(?<![`\\]`)`{0,19}+)(?!`)(.{1,2000}?)(?<!`)\1(?!`)")
_EMPHASIS = re.compile(
    r"(([*_])(?<![\w*/].)\2{0,2})(?![\s*/.])(.{1,400}?)(?<![\s*/])\1(?![a-z\d*])"
)
_CODE_OR_ESCAPED = rf"{CODE.pattern}|\\([!-/:-@\[-`{{-~])"
_TAG = (
    r"</?(?:a|b|i|u|p|em|br|hr|img|div|span|strong|sup|sub|code|font|details|summary|mark|"
    r"table|thead|tbody|tr|td|th|ul|ol|li|center)\b[^<>]{0,400}>"
)
_STRUCK = r"~~[^~]{1,1000}~~|<(del|s|strike)>[^<]{0,1000}</\1>"
_MARKED = re.compile(r"[*_`\[<\\&~]")


def plain(text: str, keep_code: bool = False) -> str:
    """What a reader sees, on one line."""
    if not _MARKED.search(text):
        return " ".join(text.split())
    literals: list[str] = []

    def shelter(found: re.Match[str]) -> str:
        is_code = found[1] is not None
        literals.append((found[0] if keep_code else found[2].strip()) if is_code else found[3])
        return f"\0{len(literals) - 1}\0"

    text = " ".join(text.replace("\0", "").split())
    text = re.sub(_CODE_OR_ESCAPED, shelter, text) if "\\" in text else CODE.sub(shelter, text)
    parts = " ".join(_unmarked(text).split()).split("\0")
    return "".join(_restored(part, literals) if at % 2 else part for at, part in enumerate(parts))


def _unmarked(text: str) -> str:
    if "[" in text:
        text = LINK.sub(r"\1", re.sub("!" + LINK.pattern, "", text) if "![" in text else text)
    if "[" in text:
        text = re.sub(r"\[\^\w{1,20}\]|\[!\w{1,12}\]", "", text)
        text = re.sub(r"!?\[([^\[\]]{0,200})\]\[[^\[\]]{0,80}\]", r"\1", text)
    text = re.sub(_TAG, " ", unstruck(text)) if "<" in text else unstruck(text)
    for _ in ("outer", "inner"):
        text = _EMPHASIS.sub(lambda found: found[3], text) if "*" in text or "_" in text else text
    if "&" in text:
        import html

        text = re.sub(r"&#?\w{2,8};", lambda entity: html.unescape(entity[0]), text)
    return text


def _restored(number: str, literals: list[str]) -> str:
    return literals[int(number)] if number.isdecimal() and int(number) < len(literals) else number


def unstruck(text: str) -> str:
    return re.sub(_STRUCK, "", text) if "~~" in text or "</" in text else text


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
