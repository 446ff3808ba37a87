"""Telling the project's own files from its memory and its harnesses' settings."""

from collections.abc import Iterable

from continuity.memory.project import Project
from continuity.store import layout


def among(project: Project, files: Iterable[str]) -> list[str]:
    return [
        file
        for file in files
        if not layout.is_within(file, layout.MEMORY + layout.ADAPTERS)
        and not project.cache.in_file(file)
    ]
