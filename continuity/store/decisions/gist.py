"""What a record decided, in few enough words to put before an agent unasked."""

import functools
import re
from typing import NamedTuple

from continuity import text as texts
from continuity.store import dates
from continuity.store.decisions import fields, inline, words
from continuity.store.decisions.page import Page, Paragraph, Section

GIST_BYTES = 700
RULE_BYTES = 240
_LONGEST_SENTENCE = 380
_LONGEST_CODE = 160
# How far into a section the deciding sentences are looked for.
_READ_BYTES = 1500
_OPTION = r"(?i:(option|alternative|approach|solution|proposal|opci[oó]n|op[cç][aã]o|variante?))"
_KEY = re.compile(r" #?([A-Z]|\d{1,2}[a-z]?)\b(?!\.\d)")
_CHOICE = re.compile(rf"\b{_OPTION}{_KEY.pattern}")
_INNER_STOP = re.compile("[.!?。！？].")
# What templates leave behind.
_FILLER = re.compile(r", because (?:it )?comes out best(?: \(see below\))?")
_DIGRESSION = re.compile(r"(?:Note|NOTE|See|For example|For instance|Example|E\.g)\b")
_MODAL = re.compile(r" (?:must|will|shall|should|never|always|only|instead|no longer|not|Use)\b")


class Sentence(NamedTuple):
    text: str
    form: str  # of its paragraph
    opens: bool  # whether it is the first of its paragraph


_CONSEQUENCES = Sentence("Consequences:", "heading", True)


def read(page: Page) -> tuple[str, str]:
    """The gist and the rule."""
    decision = _decision(page)
    if not decision:
        return "", ""
    decision = _with_option_names(page, decision)
    whole = _joined(decision)
    if texts.size(whole) > GIST_BYTES:
        gist = _joined(_deciding(decision, GIST_BYTES))
    else:
        gist = _with_consequences(page, whole)
    rule = whole if texts.size(whole) <= RULE_BYTES else _rule(decision)
    return _cut(gist, GIST_BYTES), _cut(rule, RULE_BYTES)


def _decision(page: Page) -> list[Sentence]:
    """From the section that decides, or failing that from the nearest thing to one."""
    found = _of_sections(page, "decision") or _labelled(page)
    has_decision = found and not words.is_only(words.bare(_joined(found[:3])), "none")
    if has_decision and found[0].form != "heading":
        return found
    summary = _of_section(page, page.first("summary"), GIST_BYTES)
    if has_decision:  # It goes straight to its parts, and leaves the whole to the summary.
        return [s for s in summary[:1] if not _is_promise(s) and s not in found] + found
    if found := summary + _of_section(page, page.first("proposal")):
        return found
    skipped = {field.start for field in fields.read(page)}
    for section in page.sections:
        if section.kind in ("status", "date", "metadata", "links", "options"):
            skipped.update(range(section.heading.start, section.own_end))
    body = page.paragraphs(page.outline.body, page.length)
    found = _sentences([p for p in body if p.form != "heading" and p.start not in skipped])
    first = next((at for at, sentence in enumerate(found) if _decides(sentence)), 0)
    return found[first:]


def _of_sections(page: Page, kind: str) -> list[Sentence]:
    """A record may take several decisions, each under its own heading."""
    first = page.first(kind)
    peers = [
        s
        for s in page.sections
        if first and (s.kind, s.heading.level) == (kind, first.heading.level)
    ]
    return [sentence for section in peers[:5] for sentence in _of_section(page, section)]


def _labelled(page: Page) -> list[Sentence]:
    """`**Decision:** use queues`, in a record with labels for headings."""
    for at, line in enumerate(page.outline.lines[:400]):
        if line.startswith(("**", "- **", "* **", "Decision")) and at >= page.outline.body:
            field = next(fields.in_span(page, at, at + 1), None)
            if field and field.kind == "decision" and not dates.parse(field.value[:20]):
                first, *rest = page.paragraphs(at, page.length, most=12) or [Paragraph("", "", 0)]
                ends = (n for n, p in enumerate(rest) if p.form == "heading" or p.text[:2] == "**")
                opening = first._replace(text=field.value + "\n" + first.text.partition("\n")[2])
                return _sentences([opening, *rest[: next(ends, None)]])
    return []


def _of_section(page: Page, section: Section | None, room: int = _READ_BYTES) -> list[Sentence]:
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
    found = _without_asides(page, found)
    prose = [paragraph for paragraph in found if paragraph.form != "row"]
    is_tabular = sum(len(p.text) for p in prose if p.form != "code") < 60
    return _sentences(found if is_tabular else prose, room)


def _without_asides(page: Page, paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Leave out the subsections of examples, and of options that the opening does not choose."""
    if not paragraphs or paragraphs[0].form == "heading":
        return paragraphs
    starts = {paragraph.start for paragraph in paragraphs}
    for section in (s for s in page.sections if s.heading.start in starts):
        chosen = _CHOICE.search(paragraphs[0].text) if _CHOICE.match(section.text) else None
        if section.kind == "aside" or (
            chosen and not section.text.lower().startswith(chosen[0].lower())
        ):
            span = range(section.heading.start, section.heading.end)
            paragraphs = [paragraph for paragraph in paragraphs if paragraph.start not in span]
    return paragraphs


def _sentences(paragraphs: list[Paragraph], room: int = _READ_BYTES) -> list[Sentence]:
    found: list[Sentence] = []
    for paragraph in paragraphs:
        if paragraph.form == "code":
            found[-1:] = _with_code(found[-1:], texts.one_line(paragraph.text), len(paragraphs))
            continue
        text = inline.plain(paragraph.text, keep_code=True)
        if paragraph.form == "row":
            text = ", ".join(cell.strip() for cell in text.strip("| ").split("|") if cell.strip())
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


def _with_option_names(page: Page, sentences: list[Sentence]) -> list[Sentence]:
    """`Option C` alone tells a reader nothing."""
    named, seen = list(sentences), set()
    for at, sentence in enumerate(sentences[:6]):
        choices = list(_CHOICE.finditer(sentence.text)) if _KEY.search(sentence.text) else []
        for choice in reversed(choices[:3]):
            before, after = named[at].text[: choice.end()], named[at].text[choice.end() :]
            is_bare = choice[2] not in seen and not re.match(r" ?[:(—–] ?\w| - \w", after)
            name = _option_name(page, choice[1], choice[2]) if is_bare else ""
            if name.rstrip("…").lower() not in _joined(sentences[at : at + 2]).lower():
                named[at] = sentence._replace(text=f"{before} ({name}){after}")
            seen.add(choice[2])
    return named


def _option_name(page: Page, word: str, key: str) -> str:
    named = re.compile(rf"(?i)[\W\d_]{{0,12}}{word} #?{key}\b[*_ ]*[-–—:.)(]+(.{{3,300}})")
    lines = [section.text for section in page.sections] + page.outline.lines[:2000]
    found = next(filter(None, map(named.match, lines)), None)
    if not found and (options := page.first("options")):
        listed = re.compile(rf"[#*\s-]{{0,8}}\(?{key}[.):] (.{{3,300}})")
        lines = page.outline.lines[options.heading.body : options.heading.end]
        found = next(filter(None, map(listed.match, lines)), None)
    name = inline.plain(found[1].strip("*_ ").partition("**")[0], keep_code=True) if found else ""
    return texts.shorten(name, 120).rstrip(".:")


@functools.lru_cache(maxsize=64)
def _decides(sentence: Sentence) -> bool:
    return bool(words.pattern("decides").search(dates.fold(sentence.text[:200]).replace("'", " ")))


def _deciding(sentences: list[Sentence], room: int) -> list[Sentence]:
    """The weightiest sentences that fit, in their own order."""
    weights = _weights(sentences)
    chosen: dict[int, Sentence] = {}
    for at in sorted(range(len(sentences)), key=lambda at: at / 6 - weights[at]):
        if weights[at] < 0 or min(len(sentences[at].text), _LONGEST_SENTENCE // 2) > room:
            continue
        text = _cut(sentences[at].text, _LONGEST_SENTENCE)
        if (cost := texts.size(text) + 2) <= room:
            chosen[at] = sentences[at]._replace(text=text)
            room -= cost
    for at in sorted(chosen, reverse=True):
        if at and _is_promise(chosen[at]) and at + 1 not in chosen and len(chosen) > 1:
            del chosen[at]
    return [chosen[at] for at in sorted(chosen)]


def _weights(sentences: list[Sentence]) -> list[float]:
    weights: list[float] = []
    lead = 0.0  # the weight of a sentence that introduces the list that follows
    for at, sentence in enumerate(sentences):
        weight = 3 * _decides(sentence) + bool(_MODAL.search(" " + sentence.text)) + sentence.opens
        weight += 4 if not at else -3 if at > 1 and _CHOICE.match(sentence.text) else 0
        if at and (_DIGRESSION.match(sentence.text) or sentence.text.endswith(": …")):
            weights.append(-3)
        elif sentence.form == "bullet" and sentence.opens:
            weights.append(max(weight, lead - 0.5))
        else:
            weights.append(weight + (sentence.form == "heading"))
            lead = lead if sentence.form == "bullet" else weight * sentence.text.endswith(":")
    return weights


def _rule(sentences: list[Sentence]) -> str:
    prose = [at for at, sentence in enumerate(sentences) if sentence.form != "heading"] or [0]
    deciding = next((at for at in prose if _decides(sentences[at])), None)
    first = deciding if deciding is not None and deciding in prose[:4] else prose[0]
    second = first + 1 if deciding in (None, first) else deciding
    if sentences[first].text.endswith(":"):
        return _joined([sentence for sentence in sentences[first:][:8] if sentence.opens])
    pair = _joined([sentences[first], *(s for s in sentences[second:][:1] if not _is_promise(s))])
    return pair if texts.size(pair) <= RULE_BYTES else sentences[first].text


def _with_consequences(page: Page, decision: str) -> str:
    room = GIST_BYTES - texts.size(f"{decision}. {_CONSEQUENCES.text}")
    kept = []
    for sentence in _of_section(page, page.first("consequences"), room) if room > 40 else ():
        if (room := room - texts.size(sentence.text) - 2) < -1:
            break
        kept.append(sentence)
    while kept and _is_promise(kept[-1]):
        kept.pop()
    return _joined([Sentence(decision, "prose", True), _CONSEQUENCES, *kept]) if kept else decision


def _is_promise(sentence: Sentence) -> bool:
    """A heading or a colon is of no use without what follows it."""
    return sentence.form == "heading" or sentence.text.endswith(":")


def _joined(sentences: list[Sentence]) -> str:
    parts = []
    for at, (text, form, _) in enumerate(sentences, 1):
        if text[-1] not in ".!?:;,…。！？：" and at < len(sentences):
            leads_on = form == "heading" or (form, sentences[at].form) == ("prose", "bullet")
            text += ":" if leads_on else "." if form == "prose" else ";"
        parts.append(text)
    return " ".join(parts)


def _cut(text: str, most: int) -> str:
    """At most so many bytes."""
    if texts.size(text) <= most:
        return text
    fits = texts.printable(text).encode()[: most - 2].decode(errors="ignore")
    return texts.shorten(text, len(fits))
