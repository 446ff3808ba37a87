"""Whose Handoff a session sees. A branch sees its own newest, else the index's."""

from continuity.git import repository
from continuity.memory.project import Project
from continuity.record import Record
from continuity.store import layout


def own(project: Project) -> Record | None:
    branch, standing = project.tree.status.branch, _standing(project)
    indexed = [it for it in standing if not layout.is_fragment(it.file)]
    ours = [it for it in standing if it.details["branch"] == branch and _is_ours(project, it)]
    return next(reversed(ours or indexed), None)


def last_merged(project: Project, shown: Record | None) -> Record | None:
    """The newest Handoff of another branch, if it is news: history, never a next step."""
    since = shown.details["time"] if shown else ""
    others = [it for it in _standing(project) if it != shown and layout.is_fragment(it.file)]
    return others[-1] if others and others[-1].details["time"] >= since else None


def label(project: Project, handoff: Record) -> str:
    """Its branch, author and date, and how far the work has gone on since."""
    written, head = handoff.details, project.tree.status.head
    start = written["head"] if written["head"].isalnum() and head else ""
    gained = start and project.cache.memo(
        "handoff age", (start, head), lambda: repository.commits_since(project.root, start)
    )
    age = f"{gained:,} commit{'s' * (gained != 1)} ago" if gained else ""
    parts = (written["branch"] or "detached HEAD", written["author"], handoff.date, age)
    return ", ".join(filter(None, parts))


def _standing(project: Project) -> list[Record]:
    """Oldest first."""
    found = project.cache.records("history", "current")
    return sorted(found, key=lambda it: (it.details["time"], it.file))


def _is_ours(project: Project, handoff: Record) -> bool:
    """Forks share branch names. What has landed under ours is ours only if we wrote it."""
    if not layout.is_fragment(handoff.file):
        return True
    root, commits = project.root, sorted(set(project.default_branch[1].values()))
    has_landed = project.cache.memo(
        f"landed {handoff.file}",
        commits,
        lambda: any(repository.files_at(root, commit, handoff.file) for commit in commits),
    )
    if not has_landed:
        return True
    return bool(handoff.details["branch"]) and handoff.details["author"] == repository.author(root)
