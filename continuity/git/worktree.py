"""The files of a work tree as git sees them. Each question is asked once."""

import os
import time
from bisect import bisect_left
from functools import cached_property
from typing import NamedTuple

from continuity import paths
from continuity.git import process, repository


class Status(NamedTuple):
    head: str  # "" before the first commit
    branch: str  # "" on a detached HEAD
    uncommitted: list[str]
    untracked: list[str]
    removed: list[str]  # from git, though the file may still be there


class WorkTree:
    def __init__(self, root: str) -> None:
        self.root = root
        self.listed_at = 0.0

    @cached_property
    def files(self) -> list[str]:
        """Tracked and untracked files in order, without the ignored and the deleted."""
        self.listed_at = time.time()
        listed = process.names(self.root, "ls-files", "-z", "-tcod", "--exclude-standard")
        deleted = {entry[2:] for entry in listed if entry[0] == "R"}
        return sorted({entry[2:].rstrip("/") for entry in listed} - deleted)

    @cached_property
    def status(self) -> Status:
        options = ("--porcelain=v2", "--branch", "--no-ahead-behind", "--no-renames", "-uall")
        headers, changed, untracked, removed = {}, [], [], []
        for entry in process.names(
            self.root, "status", "-z", "--ignore-submodules=dirty", *options
        ):
            if entry[0] == "#":
                _, name, value = entry.split(" ", 2)
                headers[name] = "" if value in ("(initial)", "(detached)") else value
            elif entry[0] == "?":
                untracked.append(entry[2:].rstrip("/"))
            else:
                changed.append(entry.split(" ", 10 if entry[0] == "u" else 8)[-1])
                if entry.startswith("1 D"):
                    removed.append(changed[-1])
        uncommitted = sorted({*changed, *untracked})
        head, branch = headers["branch.oid"], headers["branch.head"]
        branch = branch or repository.rebased_branch(self.root)
        return Status(head, branch, uncommitted, untracked, sorted({*removed} - {*untracked}))

    def content_ids(self, files: list[str]) -> dict[str, str]:
        """The id that each file would get in a commit, or "" if it would be gone."""
        ids = dict.fromkeys(files, "")
        plain = []
        for file in ids.keys() - self.status.removed:
            place = os.path.join(self.root, file)
            if os.path.islink(place):
                target = os.fsencode(os.readlink(place))
                ids[file] = process.run(self.root, "hash-object", "--stdin", stdin=target).decode()
            elif os.path.isfile(place) and os.access(place, os.R_OK):
                plain.append(file)
            elif os.path.exists(os.path.join(place, ".git")):
                ids[file] = process.ask(place, "rev-parse", "--verify", "--quiet", "HEAD")
        if plain:
            listed = b"".join(_quoted(file) + b"\n" for file in plain)
            hashed = process.run(self.root, "hash-object", "--stdin-paths", stdin=listed)
            ids.update(zip(plain, hashed.decode().split(), strict=True))
        return {file: content_id.strip() for file, content_id in ids.items()}


def covered_by(pattern: str, files: list[str]) -> list[str]:
    """Those of the sorted `files` that a pattern covers."""
    anchor = paths.anchor(pattern)
    if anchor != paths.PROJECT_WIDE:
        # "0" is the character after "/".
        files = files[bisect_left(files, anchor) : bisect_left(files, anchor + "0")]
    return [file for file in files if paths.covers(pattern, file)]


def _quoted(file: str) -> bytes:
    escaped = file.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    return os.fsencode(f'"{escaped}"')
