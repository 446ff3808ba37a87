"""Keeping personal files out of `git status` through `info/exclude`, which no commit carries."""

import os
import re
from collections.abc import Iterable

from continuity.git import repository
from continuity.setup import checkouts, marks, pieces
from continuity.setup.draft import Draft


def put(draft: Draft, files: Iterable[str]) -> None:
    place = repository.git_path(draft.root, "info/exclude")
    patterns = {"/" + re.sub(r"([\\*?\[])", r"\\\1", file) for file in files}
    if not patterns <= (listed := _patterns(draft, place)):
        pieces.put_block(draft, place, "\n".join(sorted(patterns | listed)))


def take(draft: Draft) -> None:
    """All worktrees share the file, so it stays while another of them needs it."""
    place = repository.git_path(draft.root, "info/exclude")
    files = [pattern.replace("\\", "").strip("/") for pattern in _patterns(draft, place)]
    for tree in checkouts.others(draft.root):
        if any(os.path.isfile(os.path.join(tree, file)) for file in files):
            draft.notes.append(f"Kept our lines in {draft.name(place)}: {tree} still needs them.")
            return
    pieces.take_block(draft, place)


def _patterns(draft: Draft, place: str) -> set[str]:
    found = marks.find_block(draft.read(place) or "")
    return {line for line in found.body.splitlines() if line.startswith("/")} if found else set()
