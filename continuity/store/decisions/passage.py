"""The sentences in which a record says what it decided."""

import functools
import itertools
import re
from typing import NamedTuple

from continuity import text as texts
from continuity.store import dates
from continuity.store.decisions import fields, inline, words
from continuity.store.decisions.page import Page, Paragraph, Section

_SUMMARY_BYTES = 700
_LONGEST_CODE = 160
# How far into a section the deciding sentences are looked for.
_READ_BYTES = 1500
_OPTION = r"(?i:(option|alternative|approach|solution|proposal|opci[oó]n|op[cç][aã]o|variante?))"
_KEY = re.compile(r" #?([A-Z]|\d{1,2}[a-z]?)\b(?!\.\d)")
CHOICE = re.compile(rf"\b{_OPTION}{_KEY.pattern}")
_INNER_STOP = re.compile("[.!?。！？].")
# What templates leave behind.
_FILLER = re.compile(r", because (?:it )?comes out best(?: \(see below\))?")


class Sentence(NamedTuple):
    text: str
    form: str  # of its paragraph
    opens: bool  # whether it is the first of its paragraph


def of_decision(page: Page) -> list[Sentence]:
    """From the section that decides, or failing that from the nearest thing to one."""
    found = _of_sections(page) or _labelled(page)
    has_decision = found and not words.is_only(words.bare(joined(found[:3])), "none")
    section = page.first("decision")
    is_partial = section and page.is_within("proposal", section.heading.start)
    if has_decision and found[0].form != "heading" and not is_partial:
        return found
    summary = of_section(page, page.first("summary"), _SUMMARY_BYTES)
    if has_decision:  # It speaks only of parts, and leaves the whole to the summary.
        return [s for s in summary[:1] if not is_promise(s) and s not in found] + found
    if found := summary + of_section(page, page.first("proposal")):
        return found
    skipped = {field.start for field in fields.read(page)}
    for section in page.sections:
        if section.kind in ("status", "date", "metadata", "links", "options"):
            skipped.update(range(section.heading.start, section.own_end))
    body = page.paragraphs(page.outline.body, page.length)
    found = _sentences([p for p in body if p.form != "heading" and p.start not in skipped])
    first = next((at for at, sentence in enumerate(found) if decides(sentence)), 0)
    return found[first:]


def _of_sections(page: Page) -> list[Sentence]:
    """A record may take several decisions, each under its own heading and with its own options."""
    first = page.first("decision")
    level = first.heading.level if first else 0
    peers = [s for s in page.sections if s.kind == "decision" and s.heading.level == level]
    if len(peers) == 1:
        return of_section(page, first)
    named = (with_option_names(page, of_section(page, s), s.heading.start) for s in peers[:5])
    return [sentence for sentences in named for sentence in sentences]


def _labelled(page: Page) -> list[Sentence]:
    """`**Decision:** use queues`, in a record with labels for headings."""
    for at, line in enumerate(page.outline.lines[:400]):
        if not line.startswith(("**", "- **", "* **", "Decision")) or at < page.outline.body:
            continue
        field = next(fields.in_span(page, at, at + 1), None)
        if not field or field.kind != "decision" or dates.parse(field.value[:20]):
            continue
        if page.is_within("options", at):  # It is the verdict on one of them.
            continue
        first, *rest = page.paragraphs(at, page.length, most=12) or [Paragraph("", "", 0)]
        ends = (n for n, p in enumerate(rest) if p.form == "heading" or p.text[:2] == "**")
        # In `**Decision: queues.** Why`, the label took the opening of the bold text.
        value = "**" * (field.value.count("**") % 2) + field.value
        opening = first._replace(text=value + "\n" + first.text.partition("\n")[2])
        return _sentences([opening, *rest[: next(ends, None)]])
    return []


def of_section(page: Page, section: Section | None, room: int = _READ_BYTES) -> list[Sentence]:
    if not section:
        return []
    start, end = section.heading.body, section.heading.end
    most = room // 100 + 3
    others = ("consequences", "options", "links", "status", "context")
    inner = [
        s.heading for s in page.sections if start <= s.heading.start < end and s.kind in others
    ]
    found = [Paragraph("prose", section.value, start)] if section.value else []
    for heading in inner[:20]:
        found += page.paragraphs(start, heading.start, most=most, with_code=True)
        start = max(start, heading.end)
    if not (found and inner):
        found += page.paragraphs(start, end, most=most, with_code=True)
    found = _with_tables_as_lists(_without_asides(page, found))
    prose = [paragraph for paragraph in found if paragraph.form != "row"]
    is_tabular = sum(len(p.text) for p in prose if p.form != "code") < 60
    return _sentences(found if is_tabular else prose, room)


def _without_asides(page: Page, paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Leave out the subsections of examples, and of options that the opening does not choose."""
    if not paragraphs or paragraphs[0].form == "heading":
        return paragraphs
    starts = {paragraph.start for paragraph in paragraphs}
    for section in (s for s in page.sections if s.heading.start in starts):
        chosen = CHOICE.search(paragraphs[0].text) if CHOICE.match(section.text) else None
        if section.kind == "aside" or (
            chosen and not section.text.lower().startswith(chosen[0].lower())
        ):
            span = range(section.heading.start, section.heading.end)
            paragraphs = [paragraph for paragraph in paragraphs if paragraph.start not in span]
    return paragraphs


def _with_tables_as_lists(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """A table that the opening sentence leads to holds the decision itself."""
    if not paragraphs or not paragraphs[0].text.endswith(":"):
        return paragraphs
    rows = list(itertools.takewhile(lambda paragraph: paragraph.form == "row", paragraphs[1:]))
    listed = [Paragraph("bullet", _cells(row.text), row.start) for row in rows]
    return [paragraphs[0], *listed, *paragraphs[1 + len(rows) :]]


def _cells(row: str) -> str:
    return ", ".join(cell.strip() for cell in row.split("|") if cell.strip())


def _sentences(paragraphs: list[Paragraph], room: int = _READ_BYTES) -> list[Sentence]:
    found: list[Sentence] = []
    for paragraph in paragraphs:
        if paragraph.form == "code":
            found[-1:] = _with_code(found[-1:], texts.one_line(paragraph.text), len(paragraphs))
            continue
        text = inline.plain(paragraph.text, keep_code=True)
        if paragraph.form == "row":
            text = _cells(text)
        if paragraph.form == "heading":
            parts = [re.sub(r"^(?:\d+\.)+\d* |^(?:Overview|Summary|Details)$", "", text)]
        else:
            parts = [] if text.startswith("This section ") else _split(_FILLER.sub("", text))
        if len(parts) > 1 and len(parts[0]) < 40 and paragraph.text.startswith(f"**{parts[0]}**"):
            parts[:2] = [f"{parts[0].rstrip('.')}: {parts[1]}"]  # A label run into its paragraph.
        found += [Sentence(part, paragraph.form, not at) for at, part in enumerate(parts) if part]
        if (room := room - len(text)) < 0:
            break
    return found


def _split(text: str) -> list[str]:
    """Into sentences, where `B.` in a list or `(ie.` ends none."""
    parts: list[str] = []
    for part in texts.sentences(text) if _INNER_STOP.search(text) else [text]:
        if parts and (len(parts[-1]) < 4 or parts[-1].count("(") > parts[-1].count(")")):
            parts[-1] += " " + part
        else:
            parts.append(part)
    return parts


def _with_code(last: list[Sentence], code: str, paragraphs: int) -> list[Sentence]:
    """Code belongs to the sentence that introduces it, or stands alone if it is all there is."""
    if paragraphs == 1 and code:
        return [Sentence(code, "prose", True)]
    if not last or not last[0].text.endswith(":"):
        return last
    shown = f"`{code}`" if 0 < len(code) <= _LONGEST_CODE else "…"
    return [last[0]._replace(text=f"{last[0].text} {shown}")]


def with_option_names(page: Page, sentences: list[Sentence], line: int = 0) -> list[Sentence]:
    """`Option C` alone tells a reader nothing."""
    named, seen = list(sentences), set()
    for at, sentence in enumerate(sentences[:6]):
        choices = list(CHOICE.finditer(sentence.text)) if _KEY.search(sentence.text) else []
        for choice in reversed(choices[:3]):
            before, after = named[at].text[: choice.end()], named[at].text[choice.end() :]
            is_bare = choice[2] not in seen and not re.match(
                r" ?[:(—–] ?\w| - (?!is |was )\w", after
            )
            name = _option_name(page, choice[1], choice[2], line) if is_bare else ""
            if (
                name.rstrip("…").partition(" (")[0].lower()
                not in joined(sentences[at : at + 2]).lower()
            ):
                named[at] = sentence._replace(text=f"{before} ({name}){after}")
            seen.add(choice[2])
    return named


def _option_name(page: Page, word: str, key: str, line: int) -> str:
    """The nearest heading above the line is the likeliest to give it."""
    named = re.compile(rf"(?i)[\W\d_]{{0,12}}{word} #?{key}\b[*_ ]*[-–—:.)(]+(.{{3,300}})")
    above = [section for section in page.sections if section.heading.start < line]
    lines = [section.text for section in above[::-1] + page.sections] + page.outline.lines[:2000]
    found = next(filter(None, map(named.match, lines)), None)
    if not found and (options := page.first("options")):
        listed = re.compile(rf"[#*\s-]{{0,8}}\(?{key}[.):] (.{{3,300}})")
        lines = page.outline.lines[options.heading.body : options.heading.end]
        found = next(filter(None, map(listed.match, lines)), None)
    name = inline.plain(found[1].strip("*_ ").partition("**")[0], keep_code=True) if found else ""
    return texts.shorten(name, 120).rstrip(".:")


@functools.lru_cache(maxsize=64)
def decides(sentence: Sentence) -> bool:
    return bool(words.pattern("decides").search(dates.fold(sentence.text[:200]).replace("'", " ")))


def is_promise(sentence: Sentence) -> bool:
    """A heading or a colon is of no use without what follows it."""
    return sentence.form == "heading" or sentence.text.endswith(":")


def joined(sentences: list[Sentence]) -> str:
    parts = []
    for at, (text, form, _) in enumerate(sentences, 1):
        if text[-1] not in ".!?:;,…。！？：" and at < len(sentences):
            leads_on = form == "heading" or (form, sentences[at].form) == ("prose", "bullet")
            text += ":" if leads_on else "." if form == "prose" else ";"
        parts.append(text)
    return " ".join(parts)
