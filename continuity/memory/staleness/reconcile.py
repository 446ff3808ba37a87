"""What has changed since the last sync, and what in the memory that bears on."""

from typing import Any, NamedTuple

from continuity import paths
from continuity.git import repository
from continuity.git.worktree import covered_by
from continuity.memory import lookup, source_files
from continuity.memory.project import Project
from continuity.memory.staleness import drift, freshness, renames
from continuity.record import Record


class Leftover(NamedTuple):
    """Files that may still follow a decision that was replaced."""

    decision: Record
    successor: Record
    files: list[str]


class Report(NamedTuple):
    drift: drift.Drift
    facts: list[Record]
    lost: list[renames.Lost]
    leftovers: list[Leftover]

    def as_json(self) -> dict[str, Any]:
        stamp = self.drift.stamp
        return {
            "fresh": self.drift.is_fresh,
            "synced_at": stamp.date if stamp else None,
            "changes": [{"file": f, "change": how} for f, how in self.drift.changes.items()],
            "records": [fact.as_json() for fact in self.facts],
            "lost_paths": [lost.as_json() for lost in self.lost],
            "leftovers": [
                {
                    "decision": it.decision.file,
                    "superseded_by": it.successor.file,
                    "files": it.files,
                }
                for it in self.leftovers
            ],
        }


def report(project: Project) -> Report:
    moved = drift.measure(project)
    changed = sorted(moved.changes)
    affected = [
        fact
        for fact in freshness.facts(project)
        if fact.standing == "stale" or any(covered_by(pattern, changed) for pattern in fact.paths)
    ]
    return Report(moved, affected, renames.follow(project), _leftovers(project))


def _leftovers(project: Project) -> list[Leftover]:
    sources = source_files.among(project, project.files)
    found = []
    for decision in project.cache.records("decision", "superseded"):
        # Under a project-wide decision lies every file, which is no help.
        patterns = [pattern for pattern in decision.paths if pattern != paths.PROJECT_WIDE]
        covered = {file for pattern in patterns for file in covered_by(pattern, sources)}
        for successor in lookup.successors(project, decision)[:1] if covered else ():
            if untouched := covered - _changed_since_replaced(project, decision):
                found.append(Leftover(decision, successor, sorted(untouched)))
    return found


def _changed_since_replaced(project: Project, decision: Record) -> set[str]:
    """The commit that brought the successor counts as a change too, unless it is the first."""
    root, status = project.root, project.tree.status
    added = repository.commit_that_added(root, decision.superseded_by[0]) if status.head else ""
    start = (repository.commit(root, f"{added}^") or added) if added else status.head
    return {*(repository.edited_since(root, start) if start else ()), *status.untracked}
