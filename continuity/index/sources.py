"""Where memory files are read from: the work tree, a commit or the staging area."""

import os
from collections.abc import Iterable
from typing import Protocol

from continuity.git import process, repository
from continuity.git.worktree import WorkTree
from continuity.index import folders, stamps
from continuity.index.cache import Cache, storable
from continuity.store import files, layout
from continuity.store.config import Config


class Source(Protocol):
    def memory_files(self, cache: Cache, config: Config) -> list[str]: ...

    def stamps(self, names: Iterable[str]) -> dict[str, int]:
        """For each file, a number that changes when it does."""

    def content(self, file: str) -> bytes: ...


class Live:
    def __init__(self, tree: WorkTree) -> None:
        self._tree = tree

    def memory_files(self, cache: Cache, config: Config) -> list[str]:
        """Git is asked only when a folder has gained or lost a Markdown file or a subfolder."""
        root = self._tree.root
        settings = (config.decision_folders, stamps.stamp(os.path.join(root, ".gitignore")))
        known: tuple[object, folders.Shapes, list[str]] | None = cache.get("listing")
        if known and known[0] == settings and (shapes := folders.if_unchanged(root, known[1])):
            if shapes is not known[1]:
                cache.put_later("listing", (settings, shapes, known[2]))
            return known[2]
        try:
            listed = self._tree.files
        except process.GitTimeoutError:
            if known:
                return known[2]  # a hook does better with these than with none
            raise
        shapes, chosen = folders.survey(root, listed), _choose(listed + self._own_files(), config)
        # A file that came between git's answer and the survey would otherwise never be seen.
        is_settled = folders.is_settled(root, shapes, self._tree.listed_at)
        cache.put_later("listing", (settings, shapes if is_settled else {}, chosen))
        return chosen

    def stamps(self, names: Iterable[str]) -> dict[str, int]:
        return stamps.stamps(self._tree.root, names)

    def content(self, file: str) -> bytes:
        return files.read_bytes(self._tree.root, file)

    def _own_files(self) -> list[str]:
        """Our own files are memory even where git ignores them, as it does the local folder."""
        root = self._tree.root
        found = [it for it in (layout.PLAN, layout.STATE) if os.path.lexists(f"{root}/{it}")]
        for top in (layout.LOCAL, layout.FRAGMENTS, layout.HISTORY, layout.CLAIMS):
            place = os.path.join(root, top)
            for folder, _, names in () if os.path.islink(place) else os.walk(place):
                inner = os.path.relpath(folder, root).replace(os.sep, "/")
                found += [f"{inner}/{name}" for name in names]
        return found


class Revision:
    """A commit, or the staging area if `commit` is "". It is read only where it differs."""

    def __init__(self, root: str, commit: str) -> None:
        self._root, self.commit = root, commit
        listing = ("ls-tree", "-r", "--name-only", commit) if commit else ("ls-files",)
        self.files = sorted(set(process.names(root, listing[0], "-z", *listing[1:])))
        self._present = set(self.files)
        self._differing = set(repository.changed_between(root, *filter(None, [commit])))

    def memory_files(self, cache: Cache, config: Config) -> list[str]:
        return _choose(self.files, config)

    def stamps(self, names: Iterable[str]) -> dict[str, int]:
        found = stamps.stamps(self._root, names)
        for file in found:
            if file not in self._present:
                found[file] = stamps.MISSING
            elif file in self._differing or found[file] == stamps.MISSING:
                found[file] = hash((self.commit, file))
        return found

    def content(self, file: str) -> bytes:
        if self.differs(file):
            return repository.content_at(self._root, self.commit, file)
        return files.read_bytes(self._root, file)

    def differs(self, file: str) -> bool:
        """Whether the work tree's copy of a file will not do."""
        return file in self._differing or not os.path.lexists(os.path.join(self._root, file))


def _choose(names: Iterable[str], config: Config) -> list[str]:
    from continuity.store import catalog

    markdown = {name for name in names if folders.is_markdown(name) and storable(name) == name}
    return catalog.choose(sorted(markdown), config)
