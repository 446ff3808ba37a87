"""How often `continuity recall` finds the right decision in other people's repositories.

    python -m benchmarks.retrieval [--semantic] [--misses] [CORPUS]

CORPUS holds a folder for each repository, `queries.jsonl` and `truth.jsonl`. Exits 1 if a target
is missed.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

CORPUS = Path(__file__).resolve().parents[2] / "shared" / "adr-corpus"
# The least top-1 and top-3, by words and with --semantic.
TARGETS = {False: (0.75, 0.87), True: (0.84, 0.92)}
LEAST_ABSENT_CAUGHT = 0.80
MOST_RIGHT_MARKED_WEAK = 0.25


class Trial(NamedTuple):
    repo: str
    query: str
    answers: list[str]
    hits: list[dict[str, Any]]

    def is_right_within(self, places: int) -> bool:
        return any(hit["file"] in self.answers for hit in self.hits[:places])


def rows(file: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]


def check_out(source: Path, target: Path) -> None:
    for file in filter(Path.is_file, source.rglob("*")):
        place = target / file.relative_to(source)
        place.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, place)
    git = ["git", "-c", "user.name=bench", "-c", "user.email=bench@example.com"]
    for arguments in (["init"], ["add", "--all"], ["commit", "--no-gpg-sign", "-m", "Start"]):
        subprocess.run([*git, *arguments], cwd=target, check=True, capture_output=True)


def run_trials(corpus: Path, scratch: Path, semantic: bool) -> list[Trial]:
    trials = []
    for row in rows(corpus / "queries.jsonl"):
        repo = scratch / row["repo"]
        if not repo.exists():
            check_out(corpus / row["repo"], repo)
        options = ["--json", "--semantic"] if semantic else ["--json"]
        command = [sys.executable, "-m", "continuity", "recall", *options, "--", row["query"]]
        printed = subprocess.run(command, cwd=repo, check=True, stdout=subprocess.PIPE).stdout
        hits = json.loads(printed)["records"]
        trials.append(Trial(row["repo"], row["query"], row["answers"], hits))
    return trials


def report(trials: list[Trial], truth: list[dict[str, Any]], semantic: bool) -> bool:
    """Print the figures, and say whether all are met."""
    answerable = [trial for trial in trials if trial.answers]
    absent = [trial for trial in trials if not trial.answers]
    right = [trial for trial in answerable if trial.is_right_within(1)]
    replaced = {
        (row["repo"], row["file"])
        for row in truth
        if row.get("standing") == "superseded" and row.get("superseded_by")
    }
    top_3 = sum(trial.is_right_within(3) for trial in answerable)
    outdated = sum((it.repo, hit["file"]) in replaced for it in trials for hit in it.hits[:1])
    caught = sum(all(hit["weak"] for hit in trial.hits) for trial in absent)
    doubted = sum(trial.hits[0]["weak"] for trial in right)
    figures = [
        ("top-1", len(right), len(answerable), TARGETS[semantic][0], 1),
        ("top-3", top_3, len(answerable), TARGETS[semantic][1], 1),
        ("a superseded record first", outdated, len(trials), 0, 0),
        ("absent: empty or all weak", caught, len(absent), LEAST_ABSENT_CAUGHT, 1),
        ("right first hits marked weak", doubted, len(right), 0, MOST_RIGHT_MARKED_WEAK),
    ]
    met = []
    for name, number, total, least, most in figures:
        share = number / (total or 1)
        met.append(least <= share <= most)
        verdict = "met" if met[-1] else "MISSED"
        print(f"{name:30}{number:4} of {total:<4}{share:6.3f}  {verdict} ({least} to {most})")
    return all(met)


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpus", nargs="?", type=Path, default=CORPUS)
    parser.add_argument("--semantic", action="store_true", help="search by meaning too")
    parser.add_argument("--misses", action="store_true", help="list the wrong first hits")
    given = parser.parse_args(arguments or [])
    if not (given.corpus / "queries.jsonl").exists():
        print(f"Retrieval is not measured: there is no corpus at {given.corpus}.")
        return 0
    with tempfile.TemporaryDirectory() as scratch:
        trials = run_trials(given.corpus, Path(scratch), given.semantic)
    for trial in trials if given.misses else ():
        if trial.answers and not trial.is_right_within(1):
            print(f"{trial.repo}: {trial.query}: {[hit['file'] for hit in trial.hits[:3]]}")
    return 0 if report(trials, rows(given.corpus / "truth.jsonl"), given.semantic) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
