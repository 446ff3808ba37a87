"""Values that follow from the records alone, worked out once for each state of the memory."""

from collections.abc import Callable
from typing import TypeVar

from continuity.memory.project import Project
from continuity.record import Record

Value = TypeVar("Value")


def version(project: Project) -> object:
    """Equal for as long as no memory file or setting changes."""
    return project.cache.get("settled"), project.unread


def value(project: Project, name: str, compute: Callable[[], Value]) -> Value:
    return project.cache.memo(name, version(project), compute)


def _texts(project: Project, kind: str, detail: str) -> list[tuple[str, str, tuple[str, ...]]]:
    """The id and file of each current record that lists texts under `detail`, with the texts."""

    def compute() -> list[tuple[str, str, tuple[str, ...]]]:
        records = project.cache.records(kind, "current")
        return [(r.id, r.file, tuple(r.details[detail])) for r in records if r.details.get(detail)]

    return value(project, f"{kind} {detail}", compute)


def matching(
    project: Project, kind: str, detail: str, holds: Callable[[str], bool]
) -> list[Record]:
    """The current records that list, under `detail`, a text of which `holds` is true."""
    return [
        record
        for record_id, file, listed in _texts(project, kind, detail)
        if any(map(holds, listed))
        for record in project.cache.with_id(record_id)
        if record.file == file
    ]
