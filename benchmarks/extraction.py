"""Precision and recall of extraction on labelled one-sentence messages.

    python -m benchmarks.extraction [--misses] [FILE ...]

A file has one `{"role", "text", "category"}` to a line; the category is null for no statement.
"""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from continuity.ledger.extraction.statements import extract

PROJECT = Path(__file__).parent.parent
SETS = (
    *sorted((PROJECT / "tests" / "fixtures" / "sentences").glob("*.jsonl")),
    PROJECT.parent / "shared" / "extraction" / "sentences.jsonl",
)


class Score(NamedTuple):
    right: int
    found: int
    labelled: int
    misses: list[str]

    @property
    def precision(self) -> float:
        return self.right / max(self.found, 1)

    @property
    def recall(self) -> float:
        return self.right / max(self.labelled, 1)


def score(file: Path, only: str = "") -> Score:
    """Of all categories, or of one. A requirement and a constraint count as the same."""
    right = found = labelled = 0
    misses = []
    for row in map(json.loads, file.read_text(encoding="utf-8").splitlines()):
        label = _merged(row["category"])
        given = [_merged(statement.category) for statement in extract(row["role"], row["text"])]
        counted = [category for category in given if only in ("", category)]
        found += len(counted)
        right += label in counted
        labelled += bool(label) and only in ("", label)
        if given != ([label] if label else []):
            misses.append(
                f"{label or '-'} -> {','.join(given) or '-'}  {row['role']}: {row['text']}"
            )
    return Score(right, found, labelled, misses)


def _merged(category: str | None) -> str | None:
    return "constraint" if category == "requirement" else category


def main(arguments: Sequence[str] = ()) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--misses", action="store_true", help="list each wrong answer")
    options = parser.parse_args(arguments)
    for file in options.files or filter(Path.exists, SETS):
        every, decisions = score(file), score(file, "decision")
        print(
            f"{file.parent.name}/{file.name}: precision {every.precision:.2f} "
            f"({every.right}/{every.found}), recall {every.recall:.2f} "
            f"({every.right}/{every.labelled}); decisions alone "
            f"{decisions.precision:.2f} and {decisions.recall:.2f}"
        )
        if options.misses:
            print(*every.misses, sep="\n")


if __name__ == "__main__":
    import sys

    main(sys.argv[1:])
