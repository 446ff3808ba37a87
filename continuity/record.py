"""The one shape of everything that can be recalled, and of what can be wrong with it."""

from typing import Any, NamedTuple

KINDS = (
    "decision",
    "constraint",
    "code_map",
    "fact",
    "capsule",
    "pitfall",
    "outcome",
    "rule",
    "claim",
    "history",
    "commit",
)
MAX_RECORDS = 50_000
OUT_OF_FORCE = ("superseded", "retired", "archived")


class Record(NamedTuple):
    """Holds only strings, numbers, tuples, lists and dicts, so that the cache can store it."""

    id: str
    kind: str
    title: str
    file: str
    line: int = 1
    standing: str = "current"
    date: str = ""
    paths: tuple[str, ...] = ()
    # Enough to act on, in a few sentences: what a file note says beside the title.
    gist: str = ""
    # The whole text, searched and shown. The cache keeps it apart: see `Cache.text`.
    text: str = ""
    # These four list files.
    supersedes: tuple[str, ...] = ()
    superseded_by: tuple[str, ...] = ()
    amends: tuple[str, ...] = ()
    amended_by: tuple[str, ...] = ()
    # What only one kind has, such as a fact's digest or a decision's forbidden texts.
    details: dict[str, Any] = {}  # noqa: RUF012 - shared, and never changed in place

    @property
    def location(self) -> str:
        if not self.file:
            return self.id
        return self.file if self.line == 1 else f"{self.file}:{self.line}"

    def with_details(self, **details: Any) -> "Record":
        return self._replace(details={**self.details, **details})

    def as_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "kind": self.kind,
            "title": self.title,
            "standing": self.standing,
            "file": self.file or None,
            "line": self.line if self.file else None,
            "date": self.date or None,
            "paths": list(self.paths),
            "supersedes": list(self.supersedes),
            "superseded_by": list(self.superseded_by),
            "amended_by": list(self.amended_by),
        }


class Problem(NamedTuple):
    """Something wrong at a place in a file. The message ends with the remedy."""

    severity: str
    code: str
    file: str
    line: int
    message: str

    @classmethod
    def error(cls, code: str, file: str, line: int, message: str) -> "Problem":
        return cls("error", code, file, line, message)

    @classmethod
    def warning(cls, code: str, file: str, line: int, message: str) -> "Problem":
        return cls("warning", code, file, line, message)

    @property
    def is_error(self) -> bool:
        return self.severity == "error"

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.severity}: {self.message}"


class Reading(NamedTuple):
    """What a file, or a set of files, says. A broken record never hides the others."""

    records: list[Record]
    problems: list[Problem]
