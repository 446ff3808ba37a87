"""One file in the index's grammar, as records.

Beside the kinds that are recalled there are four more: the project's `name`, a `stamp` (a sync),
`retired` and `moved`. Each record's `details` say on which line it ends.
"""

import re
from collections.abc import Iterator

from continuity import paths
from continuity.record import Reading, Record
from continuity.store import cards, layout
from continuity.store.markdown import BULLET, Heading, unescape
from continuity.store.sections import Sections
from continuity.store.state import entries
from continuity.text import one_line, shorten

SCHEMA = 4
SECTIONS = {
    "constraint": ("Constraints and Approval Boundaries", "Constraints"),
    "code_map": ("Code Map",),
    "fact": ("Fact Cards", "Facts"),
    "capsule": ("Context Capsules", "Capsules"),
    "pitfall": ("Known Pitfalls and Failed Approaches", "Known Pitfalls", "Pitfalls"),
    "handoff": ("Handoff",),
}
_BULLETS = {
    "constraint": entries.read_constraint,
    "code_map": entries.read_code_map,
    "pitfall": entries.read_pitfall,
}
_CAPSULE_FIELD = re.compile(r"(?:[-*+] )?\**(paths|summary|details)\**:\**\s*(.*)", re.IGNORECASE)
_HANDOFF_LABEL = re.compile(r"<!-- handoff \| (.*) -->")


def read(file: str, text: str) -> Reading:
    state = Sections(file, text, SECTIONS)
    is_index = layout.at_home(file) == layout.STATE
    if is_index or state.setting("schema"):
        state.expect_schema(SCHEMA)
    if is_index:
        state.expect_all_sections()
    parts = (_name, _stamp, _bullets, _facts, _capsules, _handoff, _amendments)
    return Reading([record for part in parts for record in part(state)], state.problems)


def _placed(record: Record, start: int, end: int) -> Record:
    return record._replace(line=start + 1).with_details(end=end)


def _written(state: Sections) -> dict[str, str]:
    """Where, when and by whom the file was last written."""
    details = {key: state.setting(key) for key in ("branch", "author", "head")}
    return {**details, "time": entries.moment(state.setting("updated_at"))}


def _name(state: Sections) -> Iterator[Record]:
    for title in [heading for heading in state.outline.headings if heading.level == 1][:1]:
        yield Record("name", "name", unescape(title.text), state.file, title.start + 1)


def _stamp(state: Sections) -> Iterator[Record]:
    if fingerprint := state.setting("fingerprint"):
        details, line = _written(state), state.settings["fingerprint"].at + 1
        time = details["time"]
        yield Record(fingerprint, "stamp", "", state.file, line, date=time, details=details)


def _bullets(state: Sections) -> Iterator[Record]:
    for kind, read_entry in _BULLETS.items():
        for section in state.found[kind]:
            for item in state.outline.items(section.body, section.end):
                if item.is_bullet and item.text:
                    record = read_entry(state.file, one_line(item.text))
                    yield _placed(record, item.start, item.end)
                elif item.text and item.start not in state.outline.fenced:
                    message = "no agent is shown this text; start it with `- ` to make it an entry"
                    state.warn("not-a-bullet", item.start, message)


def _facts(state: Sections) -> Iterator[Record]:
    lines: dict[str, int] = {}
    for section in state.found["fact"]:
        for item in cards.items(state.outline, section):
            try:
                fact = entries.read_fact(state.file, item.text)
            except ValueError as error:
                message = f"malformed fact: {error}; write `{entries.FACT_FORM}`"
                state.error("malformed", item.start, message)
                continue
            first = lines.setdefault(fact.id.lower(), item.start)
            if first != item.start:
                message = f"the id {fact.id} is also on line {first + 1}; give one a new id"
                state.error("duplicate-id", item.start, message)
            yield _placed(fact, item.start, item.end)


def _capsules(state: Sections) -> Iterator[Record]:
    names = set()
    for section in state.found["capsule"]:
        for heading in state.outline.headings:
            if heading.level != 3 or not section.body <= heading.start < section.end:
                continue
            if heading.text.lower() in names:
                message = f"a second capsule is named {heading.text}; rename one"
                state.error("duplicate-id", heading.start, message)
            names.add(heading.text.lower())
            try:
                yield _placed(_capsule(state, heading), heading.start, heading.end)
            except ValueError as error:
                message = (
                    f"malformed capsule: {error}; give it one `Paths:` and one `Summary:` line"
                )
                state.error("malformed", heading.start, message)


def _capsule(state: Sections, heading: Heading) -> Record:
    fields: dict[str, list[str]] = {"details": []}
    open_field = "details"
    # A Markdown formatter may have joined the lines into one paragraph.
    text = re.sub(
        r"(?<![-*+]) (?=(?:Summary|Details): )", "\n", "\n".join(_visible_lines(state, heading))
    )
    for line in text.split("\n"):
        if labelled := _CAPSULE_FIELD.fullmatch(line.strip()):
            open_field, line = labelled[1].lower(), labelled[2]
            if open_field != "details" and open_field in fields:
                raise ValueError(f"it has two `{labelled[1]}:` lines")
        elif not line.strip() or (open_field == "paths" and not fields["paths"][-1].endswith(",")):
            open_field = "details"
        fields.setdefault(open_field, []).append(line.strip())
    listed, summary, details = (
        " ".join(fields.get(k, ())) for k in ("paths", "summary", "details")
    )
    if not listed or not summary:
        raise ValueError(f"it has no `{'Summary' if listed else 'Paths'}:`")
    name, summary, details = unescape(heading.text), unescape(summary), unescape(one_line(details))
    record_id = "capsule-" + re.sub(r"\W+", "-", name.lower()).strip("-")
    record = Record(record_id, "capsule", name, state.file, paths=paths.split(listed), gist=summary)
    return record._replace(text=f"{summary}\n{details}".strip()).with_details(more=details)


def _handoff(state: Sections) -> Iterator[Record]:
    for section in state.found["handoff"][:1]:
        details = _written(state)
        for line in state.outline.lines[section.body : section.end]:
            if label := _HANDOFF_LABEL.fullmatch(line.strip()):
                details = dict.fromkeys(details, "") | entries.labels(label[1]) | {"label": line}
        if words := unescape("\n".join(_visible_lines(state, section)).strip()):
            record = handoff(state.file, words, details)
            yield _placed(record, section.start, section.end)


def handoff(file: str, words: str, written: dict[str, str]) -> Record:
    """A Handoff is the one kind of history that is in force."""
    title, date = f"Handoff: {shorten(words, 100)}", written["time"][:10]
    record = Record(entries.id_from_text("H", words), "history", title, file, date=date)
    return record._replace(gist=words, text=words, details=written)


def _amendments(state: Sections) -> Iterator[Record]:
    """Only outside the six sections, so that no user's text can become one."""
    taken = state.outline.fenced | state.outline.commented
    for sections in state.found.values():
        taken.update(*(range(section.start, section.end) for section in sections))
    for at, line in enumerate(state.outline.lines):
        if at in taken:
            continue
        bullet = BULLET.match(line)
        try:
            record = entries.read_amendment(
                state.file, line[bullet.end() if bullet else 0 :].strip()
            )
        except ValueError as error:
            state.error("malformed", at, f"malformed move: {error}")
            continue
        if record:
            time = entries.moment(record.details.get("at", "")) or _written(state)["time"]
            yield _placed(record._replace(date=time), at, at + 1)


def _visible_lines(state: Sections, heading: Heading) -> list[str]:
    shown = (at for at in range(heading.body, heading.end) if at not in state.outline.commented)
    return [state.outline.lines[at].rstrip() for at in shown]
