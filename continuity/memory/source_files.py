"""Telling the project's own files from its memory and its harnesses' settings."""

from collections.abc import Callable, Iterable

from continuity.memory.project import Project
from continuity.store import layout


def is_source(project: Project) -> Callable[[str], bool]:
    memory, places = set(project.memory_files), layout.MEMORY + layout.ADAPTERS
    return lambda file: (
        not (
            file in memory
            or layout.is_within(file, places)
            or file.endswith(layout.HALF_WRITTEN_SUFFIX)
        )
    )


def among(project: Project, files: Iterable[str]) -> list[str]:
    return list(filter(is_source(project), files))
