"""The checkouts that share one repository."""

import os

from continuity.git import process, repository


def main(root: str) -> str:
    """The one that linked worktrees were made from."""
    shared = repository.common_folder(root)
    return os.path.dirname(shared) if os.path.basename(shared) == ".git" else root


def others(root: str) -> list[str]:
    lines = process.ask(root, "worktree", "list", "--porcelain").split("\n")
    trees = [line.removeprefix("worktree ") for line in lines if line.startswith("worktree ")]
    return [tree for tree in trees if os.path.realpath(tree) != root]
