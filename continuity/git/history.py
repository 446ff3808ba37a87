"""History, through GitPython: commit messages and renames. No hook imports this."""

import contextlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from typing import NamedTuple

import git

from continuity.git import process, repository


class Commit(NamedTuple):
    id: str
    date: str
    message: str


def commits(root: str, *revisions: str, most: int, under: tuple[str, ...] = ()) -> list[Commit]:
    """The newest commits, or those that touched some paths."""
    options = ("-z", "--format=%H %as %B", "--no-show-signature")
    log = _output(root, "log", *options, f"--max-count={most}", *revisions, "--", *under)
    entries = log.decode(errors="replace").split("\0")[:-1]
    return [Commit(*entry.split(" ", 2)) for entry in entries]


def renames_in(root: str, commit: str) -> dict[str, str]:
    """Old name to new, for the files that a commit moved."""
    parent = repository.commit(root, f"{commit}^")
    return _renames(root, parent, commit) if parent else {}


def renames_since(root: str, commit: str) -> dict[str, str]:
    """The same from a commit to the work tree, moves that git was not told of included."""
    with _scratch_index(root) as env:
        _output(root, "add", "--all", "--intent-to-add", env=env)
        return _renames(root, commit, env=env)


def _renames(root: str, *revisions: str, env: dict[str, str] | None = None) -> dict[str, str]:
    options = ("--find-renames", "--diff-filter=R", "--name-status", "-z")
    fields = os.fsdecode(_output(root, "diff", *options, *revisions, "--", env=env)).split("\0")
    return dict(zip(fields[1::3], fields[2::3], strict=True))


@contextlib.contextmanager
def _scratch_index(root: str) -> Iterator[dict[str, str]]:
    """An environment in which `git add` changes nothing in the repository."""
    with tempfile.TemporaryDirectory() as folder:
        index, objects = os.path.join(folder, "index"), os.path.join(folder, "objects")
        os.mkdir(objects)
        with contextlib.suppress(FileNotFoundError):
            shutil.copy2(repository.git_path(root, "index"), index)
        real_objects = (
            repository.git_path(root, "objects").replace("\\", "\\\\").replace('"', '\\"')
        )
        yield {
            "GIT_INDEX_FILE": index,
            "GIT_OBJECT_DIRECTORY": objects,
            "GIT_ALTERNATE_OBJECT_DIRECTORIES": f'"{real_objects}"',
        }


def _output(root: str, *arguments: str, env: dict[str, str] | None = None) -> bytes:
    # A split index keeps its larger half in the repository, wherever the index itself is.
    settings = ("-c", "core.splitIndex=false") if env else ()
    status, output, complaint = git.Git(root).execute(
        [*process.COMMAND, *settings, *arguments],
        env={**process.ENVIRONMENT, **(env or {})},
        stdout_as_string=False,
        with_exceptions=False,
        with_extended_output=True,
    )
    if status:
        raise process.GitRefusedError(f"git {arguments[0]}: {complaint}")
    return bytes(output)
