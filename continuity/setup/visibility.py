"""What git makes of the files that we wrote: which to commit, and which it hides or shows."""

from collections.abc import Collection

from continuity.git import process
from continuity.git.worktree import WorkTree


def ignored(root: str, files: Collection[str]) -> list[str]:
    """Those that no commit would take, and that a teammate would therefore never get."""
    options = ("-z", "--others", "--ignored", "--exclude-standard")
    return process.names(root, "ls-files", *options, "--", *files) if files else []


def uncommitted(root: str, files: Collection[str]) -> list[str]:
    """Those that `git status` lists, as folders wherever a folder holds nothing else."""
    tree = WorkTree(root)
    listed = tree.status.uncommitted
    others = {*listed, *tree.files}.difference(files)
    mixed = {folder for file in others for folder in _steps_to(file)}
    ours = (file for file in listed if file in files)
    return sorted({next(step for step in _steps_to(file) if step not in mixed) for file in ours})


def _steps_to(file: str) -> list[str]:
    parts = file.split("/")
    return ["/".join(parts[: depth + 1]) for depth in range(len(parts))]
