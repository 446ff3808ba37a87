"""The lines that a change adds and removes: in the work tree, the staging area or a range."""

import os
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from continuity.git import process, repository

MAX_NEW_FILE_BYTES = 16 * 1024 * 1024
_MOST_CHARACTERS = 30_000  # Windows takes 32,767 for a whole command
# Whatever the user's settings, the patch has this one form.
_FORM = (
    *("--unified=0", "--inter-hunk-context=0", "--no-color", "--no-ext-diff", "--no-textconv"),
    *("--no-renames", "--no-relative", "--no-prefix", "--ignore-submodules"),
)


class Line(NamedTuple):
    file: str
    number: int
    text: str
    is_added: bool = True


def between(root: str, *revisions: str, under: Sequence[str] = ()) -> list[Line]:
    """`revisions` are as `git diff` takes them, such as `main...HEAD`."""
    return _lines(root, "--end-of-options", *revisions, "--", *_fitting(under))


def staged(root: str, under: Sequence[str] = ()) -> list[Line]:
    under = _fitting(under)
    return _own_lines(root, _lines(root, "--cached", "--", *under), ["--cached"], under)


def since_head(root: str, under: Sequence[str] = ()) -> list[Line]:
    """Staged or not, with every line of the files that git does not track or ignore."""
    under = _fitting(under)
    base = repository.commit(root) or process.ask(root, "hash-object", "-t", "tree", "--stdin")
    lines = _own_lines(root, between(root, base, under=under), [], under)
    for file in process.names(root, "ls-files", "-zo", "--exclude-standard", "--", *under):
        rows = text_of(root, file).split("\n")
        lines += [Line(file, number, text) for number, text in enumerate(rows, 1) if text]
    return lines


def text_of(root: str, file: str) -> str:
    """A file of the work tree, or "" where git would show no lines of it."""
    place = os.path.join(root, file)
    if os.path.islink(place) or not os.path.isfile(place) or not os.access(place, os.R_OK):
        return ""
    with open(place, "rb") as stream:
        content = stream.read(min(os.path.getsize(place), MAX_NEW_FILE_BYTES))
    return "" if b"\0" in content[:8000] else content.decode(errors="replace")


def last_commit(root: str) -> tuple[str, int, list[str]]:
    """HEAD's id, the second at which it was made, and its files."""
    options = ("-1", "-z", "--format=%H %ct", "--name-only", "--root", "--no-show-signature")
    header, *files = process.names(root, "log", *options)
    commit, made = header.split(" ")
    return commit, int(made), [file.removeprefix("\n") for file in files]


def _fitting(under: Sequence[str]) -> Sequence[str]:
    """Paths only spare git some work, so it is given none if they would not fit a command line."""
    return under if sum(len(path) + 3 for path in under) <= _MOST_CHARACTERS else ()


def _own_lines(
    root: str, lines: list[Line], options: Sequence[str], under: Sequence[str]
) -> list[Line]:
    """During a merge, a line is new only if no side has it."""
    for commit in repository.merge_heads(root):
        new = set(_lines(root, *options, commit, "--", *under))
        lines = [line for line in lines if line in new or not line.is_added]
    return lines


def _lines(root: str, *arguments: str) -> list[Line]:
    patch = b"\n" + process.run(root, "diff", *_FORM, *arguments)
    return [line for part in patch.split(b"\ndiff --git ") for line in _lines_of_file(part)]


def _lines_of_file(patch: bytes) -> Iterator[Line]:
    header, *hunks = patch.split(b"\n@@ -")
    names = [row[4:] for row in header.split(b"\n") if row.startswith((b"--- ", b"+++ "))]
    file = next((_name(name) for name in names if name != b"/dev/null"), "")
    for hunk in hunks:
        span, *rows = hunk.decode(errors="replace").split("\n")
        for sign, start in zip("-+", span.split(" "), strict=False):
            texts = (row[1:] for row in rows if row.startswith(sign))
            for number, text in enumerate(texts, int(start.partition(",")[0])):
                yield Line(file, number, text, sign == "+")


def _name(spelled: bytes) -> str:
    """Git ends a name that has a space with a tab, and quotes an unusual one as C does."""
    spelled = spelled.removesuffix(b"\t")
    if spelled.startswith(b'"'):
        spelled = spelled[1:-1].decode("unicode_escape").encode("latin-1")
    return os.fsdecode(spelled)
