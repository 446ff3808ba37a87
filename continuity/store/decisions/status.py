"""A record's standing and its relations, as its own file states them."""

import functools
import re
from collections.abc import Iterator
from typing import NamedTuple

from continuity.store import dates
from continuity.store.decisions import fields as header
from continuity.store.decisions import names, references, statements, words
from continuity.store.decisions.fields import Field
from continuity.store.decisions.page import Page, Paragraph, Section
from continuity.store.decisions.references import MARK
from continuity.store.decisions.statements import Relation

# A record only moves forward, so of two stated statuses the later one here holds.
_LIFE = ("", "proposed", "current", "retired", "superseded", "rejected")
_ENDED = _LIFE[3:]
_AFTER_A_LONE_STATUS = rf" ?(?:$|[^\w ]|\d|{MARK}|(?:on|by|in|as|since|at|le|am|par|por)\b)"


class Status(NamedTuple):
    word: str  # one of `_LIFE`
    relations: list[Relation]


def read(file: str, page: Page, fields: list[Field], is_native: bool) -> Status:
    stated = _stated(page, fields, is_native)
    banners = _banners(page, fields, is_native)
    relations = [] if is_native else list(_labelled(page, fields))
    for place, paragraphs in (("status", stated), ("near", banners)):
        for paragraph in paragraphs:
            relations += statements.relations(paragraph.text, paragraph.start + 1, place)
    said = [_of_statements(stated), *(_of_banner(paragraph.text) for paragraph in banners)]
    if not is_native:
        relations += _in_body(page)
        said += [_of_names(file, page), _of_successor_field(fields)]
    word = max(said, key=_LIFE.index)
    if word != "rejected" and any(found.kind == "superseded_by" for found in relations):
        word = "superseded"
    elif word == "superseded":
        relations += _only_successor([*stated, *banners], relations)
    return Status(word, list({found[:3]: found for found in reversed(relations)}.values())[::-1])


@functools.lru_cache(maxsize=256)
def word_of(value: str, must_stand_alone: bool = False) -> str:
    """The status that a value begins with, or "" for a template's list of choices."""
    if badge := re.match(r"\[?!\[[^\]]{0,80}\]\(([^)]{1,300})\)", value):
        shown = words.pattern(*words.STATUSES).search(words.bare(badge[1].replace("%20", " ")))
        return shown.lastgroup or "" if shown else ""
    text = statements.prepared(re.split("→|->|=>", value)[-1] if len(value) < 80 else value)[0]
    pattern = words.pattern(*words.STATUSES)
    if not (found := pattern.search(text)):
        return ""
    before, after = text[: found.start()], text[found.end() :]
    if not words.is_only(before, "this", "record", "filler", "date"):
        return ""
    choice = re.match(r" ?(?:[|/]|or\b) ?", after)
    second = choice and pattern.match(after, choice.end())
    if (second and second.lastgroup != found.lastgroup) or len(pattern.findall(text[:70])) > 3:
        return ""
    is_unspaced = found[0] >= "\u3000"
    if not is_unspaced and re.search(MARK, before):
        return ""  # It is said of another record.
    if must_stand_alone and not is_unspaced and not re.match(_AFTER_A_LONE_STATUS, after):
        return ""
    if found.lastgroup in _ENDED and words.pattern("partly").match(after.lstrip(" (,")):
        return "current"
    verb = words.pattern(*words.RELATIONS).match(text, found.start())
    is_active = verb and verb.lastgroup == "supersedes" and re.search(MARK, after)
    return "" if is_active else found.lastgroup or ""


def _stated(page: Page, fields: list[Field], is_native: bool) -> list[Paragraph]:
    """The values of the status fields, and the paragraphs of the status section."""
    stated = [Paragraph("field", f.value, f.start) for f in fields if f.kind == "status"]
    section = page.first("status")
    if section and not _is_about_a_part(page, section, bool(stated)):
        start, end = section.heading.body, section.own_end
        stated += [Paragraph("field", section.value, start - 1)] if section.value else []
        stated += _with_lists(page.paragraphs(start, end, most=30))
    if not stated and not is_native:
        stated = _stray_status(page)
    return [paragraph for paragraph in stated if not paragraph.text.startswith("[ ]")]


def _is_about_a_part(page: Page, status: Section, has_header: bool) -> bool:
    """Below another section, it may be the status of an option or of a migration."""
    at = status.heading.start
    around = [s for s in page.sections if s.heading.start < at < s.heading.end]
    is_deep = bool(around) and status not in page.sections[:3]
    return (is_deep and has_header) or any(section.kind == "options" for section in around)


def _stray_status(page: Page) -> list[Paragraph]:
    """A `Status:` line below the header counts if it is the only one, and not an option's."""
    lines = [at for at, line in enumerate(page.outline.lines) if "Status" in line[:16]]
    found = [f for at in lines[:9] for f in header.in_span(page, at, at + 1) if f.kind == "status"]
    above = [s for s in page.sections if found and s.heading.start < found[0].start]
    if len(found) != 1 or (len(above) > 1 and above[-1].kind != "decision"):
        return []
    return [Paragraph("field", found[0].value, found[0].start)]


def _with_lists(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Repeat `Superseded by:` before each item of the list below it."""
    spelled: list[Paragraph] = []
    lead = ""
    for paragraph in paragraphs:
        text = re.sub(r"^\[[xX]\]", "", paragraph.text)
        if lead and (paragraph.form == "bullet" or text[:1] == "[") and not _opens_list(text):
            text = f"{lead} {text}"
        else:
            lead = text[-300:] if _opens_list(text) else ""
        spelled.append(paragraph._replace(text=text))
    return spelled


def _opens_list(text: str) -> bool:
    return text.rstrip("*_").endswith((":", " by"))


def _of_statements(stated: list[Paragraph]) -> str:
    said = []
    for at, paragraph in enumerate(stated):
        for line in paragraph.text.split("\n")[:10]:
            is_first = (paragraph.form == "field" or not at) and paragraph.text.startswith(line)
            # A wrapped line may begin with any word.
            if is_first or paragraph.text.startswith(line) or not line[:1].islower():
                said.append(word_of(line, must_stand_alone=not is_first))
                said += _afterwards(line) if said[-1] else []
    said = [word for word in said if word]
    is_legend = len(set(said)) > 3 or {"rejected", "superseded"} <= set(said)
    return said[0] if is_legend else max(said, key=_LIFE.index, default="")


def _afterwards(line: str) -> list[str]:
    """The later statuses of `Accepted in 2020, deprecated in 2023`."""
    if not re.search(r"[,;(.]|\s[-–—]\s", line):
        return []
    own = re.split(MARK, statements.prepared(line)[0])[0]
    clauses = re.split(r"[,;()]|\. |\s[-–—]\s", own)[1:6]
    plain = (
        clause
        for clause in clauses
        if words.is_only(clause, "record", "filler", "retired", "superseded")
    )
    return [word_of(clause) for clause in plain if not clause.rstrip().endswith(("by", "in"))]


def _banners(page: Page, fields: list[Field], is_native: bool) -> list[Paragraph]:
    """The prose above the first section, where a notice of supersession is often added."""
    styles = ("table", "bullet") if is_native else ("table",)
    labelled = [f for f in fields if f.kind or f.style in styles or f.name in ("reason", "forbid")]
    taken = {at for field in labelled for at in range(field.start, field.end)}
    end = page.sections[0].heading.start if page.sections else page.length
    found = page.paragraphs(
        page.outline.body, max(end, page.title.own_end if page.title else 0), 20
    )
    return _with_lists([p for p in _without(taken, found) if p.form != "heading"])


def _without(taken: set[int], paragraphs: list[Paragraph]) -> Iterator[Paragraph]:
    """Paragraphs without their lines that are fields."""
    for paragraph in paragraphs:
        lines = enumerate(paragraph.text.split("\n"), paragraph.start)
        if rest := "\n".join(line for at, line in lines if at not in taken):
            yield paragraph._replace(text=rest)


def _of_banner(text: str) -> str:
    word = word_of(text[:300], must_stand_alone=True)
    return word if word in _ENDED or len(text.split()) < 4 else ""


def _of_names(file: str, page: Page) -> str:
    """`[Deprecated] Use queues`, `0007-use-queues-SUPERSEDED.md` and `adr/rejected/`."""
    title = page.title.text if page.title else ""
    tags = re.findall(r"[\[(]([^\[\]()]{4,60})[\])]|(?:^| [-–—] |: )([A-Z]{5,12})\b", title)
    said = [word_of(tag or shouted, must_stand_alone=True) for tag, shouted in tags[:5]]
    stem = names.stem(file)
    marks = re.findall(r"(?<![^-_. ])[A-Z]{5,12}(?![^-_. ])", stem) if stem != stem.upper() else []
    for name in (*marks, names.home(file).rpartition("/")[2].removesuffix("s")):
        found = words.pattern(*words.STATUSES).fullmatch(words.bare(name))
        said.append(found.lastgroup or "" if found else "")
    if title.startswith("~~") and title.endswith("~~"):
        said.append("retired")
    return max((word for word in said if word != "current"), key=_LIFE.index, default="")


def _of_successor_field(fields: list[Field]) -> str:
    """`Superseded by: the 2025 plan` ends a record, though it names no other."""
    for written in (field.value for field in fields if field.kind == "superseded_by"):
        value = words.bare(written)
        is_filled = value and not re.search(r"[{<]|xx|nnn|zzz|optional", written.lower())
        is_none = words.pattern("none").match(value)
        if is_filled and not is_none and not words.pattern("partly", "hedge").search(value):
            return "superseded"
    return ""


def _labelled(page: Page, fields: list[Field]) -> Iterator[Relation]:
    """Fields and sections such as `Supersedes` and `Amended by`."""
    values = [(f.kind, f.value, f.start) for f in fields if f.kind in words.RELATIONS]
    for section in page.sections[:200]:
        if section.kind in words.RELATIONS:
            below = page.paragraphs(section.heading.body, section.own_end, most=20)
            values += [(section.kind, section.value, section.heading.start)]
            values += [(section.kind, paragraph.text, paragraph.start) for paragraph in below]
    for kind, value, at in values:
        if numbers := references.numbers(value):
            yield from (Relation(kind, "", number, at + 1) for number in numbers)
        elif value and not words.pattern("none").match(words.bare(value[:40])):
            verb = kind.replace("_", " ")
            yield from statements.relations(f"{verb} {value}", at + 1, "status")


def _in_body(page: Page) -> Iterator[Relation]:
    """`This decision supersedes 7` anywhere, and `Supersedes 7` in a list of links."""
    stems = words.supersession_verbs(" ".join(page.outline.lines[page.header_end :]))
    for section in page.sections[:200] if stems else ():
        start, end = section.heading.body, section.own_end
        if section.kind == "status" or not _holds(page.outline.lines[start:end], stems):
            continue
        for paragraph in _with_lists(page.paragraphs(start, end)):
            if _holds(paragraph.text.split(), stems):
                opens = words.pattern(*words.RELATIONS).match(words.bare(paragraph.text[:40]))
                place = "near" if opens and section.kind in ("links", "metadata") else "body"
                yield from statements.relations(paragraph.text, paragraph.start + 1, place)


def _holds(parts: list[str], stems: list[str]) -> bool:
    text = dates.fold(" ".join(parts))
    return any(stem in text for stem in stems)


def _only_successor(paragraphs: list[Paragraph], known: list[Relation]) -> list[Relation]:
    """In `Superseded, see 12`, the one record that is named is the successor."""
    related = {(relation.target, relation.label) for relation in known}
    named = {
        reference: paragraph.start + 1
        for paragraph in paragraphs
        if paragraph.form == "field" or len(paragraph.text) < 400
        for reference in references.marked(paragraph.text)[1]
        if reference not in related
    }
    found = [Relation("superseded_by", *reference, line) for reference, line in named.items()]
    return found if len(found) == 1 else []
