"""Records that changed, or went out of force, after a session was told of them."""

from continuity.index import database
from continuity.index.refresh import MAX_RECORDS
from continuity.memory import derived, notes
from continuity.memory.notes import GONE, Entry, Key, Marks
from continuity.memory.project import Project
from continuity.record import Record
from continuity.text import one_line

_HEADING = "[Continuity: the project's memory has changed since you were shown it.]"


def baseline(project: Project) -> bytes:
    """The marks of what a packet tells: what holds everywhere, and what no longer holds.

    They stay packed, since they are needed only when the memory changes.
    """

    def compute() -> bytes:
        cache = project.cache
        records = [
            *cache.project_wide("decision", MAX_RECORDS),
            *cache.records("constraint", "current"),
        ]
        records += [*cache.records("decision", "superseded"), *cache.records("decision", "retired")]
        return database.dump({notes.key(it): notes.checksum(project, it) for it in records})

    return derived.value(project, "baseline", compute)


def note(project: Project, shown: Marks, first: bytes | None) -> tuple[str, Marks, bool]:
    """The note, its marks, and whether it tells all. `first` is the session's baseline."""
    known: Marks = (database.load(first) if first else {}) | shown
    now: Marks = database.load(baseline(project)) if first else {}
    records = {key: _find(project, key) for key in known | now if now.get(key, 0) != known.get(key)}
    now |= {key: notes.checksum(project, it) if it else GONE for key, it in records.items()}
    changed = [key for key in records if now[key] != known.get(key)]
    # A pitfall or a constraint gets a new id when it is reworded, so a missing one is no news.
    changed = [key for key in changed if records[key] or key[0] in ("decision", "rule")]
    successors = {file for key in changed if (it := records[key]) for file in it.superseded_by}
    changed = [key for key in changed if key[1] not in successors or now[key] == GONE]
    entries = (_entry(project, key, records[key], now[key], known) for key in changed)
    text, marks = notes.compose(_HEADING, entries, len(changed))
    return text, marks, all(key in marks for key in changed)


def _find(project: Project, key: Key) -> Record | None:
    kind, name = key
    found = project.cache.in_file(name) or project.cache.with_id(name)
    return next(iter(notes.judged(project, [it for it in found if it.kind == kind])), None)


def _entry(project: Project, key: Key, record: Record | None, mark: int, known: Marks) -> Entry:
    if record and mark != GONE:
        return notes.entry(project, record, is_changed=key in known)
    place = notes.clip(key[1], 200)
    if not record:
        return f"- No longer among this checkout's records: {place}", {key: GONE}
    from continuity.memory import lookup

    title = notes.clip(one_line(record.title), 200)
    text, marks = f"- No longer in force ({record.standing}): {title} ({place})", {key: GONE}
    successors = lookup.successors(project, record)[:3]
    for successor in successors:
        its_text, its_marks = notes.entry(project, successor, most=1300 // len(successors))
        text += "\n- Replaced by " + its_text.removeprefix("- ").replace("Decision", "decision", 1)
        marks |= its_marks
    return text, marks
