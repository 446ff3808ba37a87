"""Import and verify as multiples of `python -c pass`, and the memory that a large export takes."""

import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

PROGRAM = str(Path(sys.executable).with_name("continuity"))
EXPORT_BYTES = 500 * 10**6
SENTENCES = (
    "We decided to keep {} in the catalogue service.",
    "The tests for {} pass now, but the migration is still slow.",
    "Should {} be cached, and under which key?",
    "Never log {} together with the member's address.",
    "I moved {} into `src/loans/rules.py` and added a check for empty input.",
    "Next step: read https://example.com/docs before we change {}.",
    "The café’s kiosk shows {} an hour late.",
)
SUBJECTS = ("fines", "renewals", "due dates", "card numbers", "holds", "cover images", "notices")


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def cost(*command: str | Path) -> Cost:
    """The CPU time and peak memory of one whole process."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{command} failed")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Cost(usage.ru_utime + usage.ru_stime, peak / 1e6)


def text(chance: random.Random, sentences: int) -> str:
    picked = chance.choices(SENTENCES, k=sentences)
    return " ".join(
        it.format(f"{chance.choice(SUBJECTS)} {chance.randrange(999)}") for it in picked
    )


def write_messages(file: Path, count: int) -> None:
    chance = random.Random(1)
    roles = ("user", "assistant")
    messages = [{"role": roles[at % 2], "content": text(chance, 4)} for at in range(count)]
    file.write_text(json.dumps(messages), encoding="utf-8")


def chatgpt_conversation(chance: random.Random, number: int) -> dict[str, Any]:
    mapping = {}
    for at in range(60):
        message = {
            "id": f"{number}-{at}",
            "author": {"role": ("user", "assistant")[at % 2]},
            "create_time": 1.77e9 + number * 100 + at,
            "content": {"content_type": "text", "parts": [text(chance, (4, 50)[at % 2])]},
        }
        mapping[str(at)] = {"parent": str(at - 1), "message": message}
    return {"id": f"chat-{number}", "title": "Loans", "mapping": mapping, "current_node": "59"}


def write_export(file: Path) -> None:
    chance, number = random.Random(2), 0
    with file.open("wb") as out:
        while out.tell() < EXPORT_BYTES:
            out.write(b"," if number else b"[")
            out.write(json.dumps(chatgpt_conversation(chance, number)).encode())
            number += 1
        out.write(b"]")


def speed(folder: Path, count: int, runs: int) -> tuple[float, float]:
    """The median cost of importing and of verifying, each against a `pass` run beside it."""
    file, root = folder / "messages.json", folder / "workspace"
    write_messages(file, count)
    imports, verifies = [], []
    for _ in range(runs):
        unit = statistics.median(cost(sys.executable, "-c", "pass").seconds for _ in range(9))
        imports.append(cost(PROGRAM, "import", file, "--root", root).seconds / unit)
        verifies.append(cost(PROGRAM, "verify-ledger", "--root", root).seconds / unit)
        shutil.rmtree(root)
    return statistics.median(imports), statistics.median(verifies)


def show(what: str, figure: float, target: float, unit: str) -> None:
    verdict = "" if figure <= target else "  MISSED"
    print(f"{what:<28}{figure:>7.1f} {unit} (at most {target:g}){verdict}", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # First: a child's peak counts this process too, which is still small.
        write_export(folder / "export.json")
        large = cost(PROGRAM, "import", folder / "export.json", "--all", "--root", folder / "large")
        show("import a 500 MB export", large.megabytes, 300, "MB")
        few, many = speed(folder, 10_000, runs=5), speed(folder, 100_000, runs=3)
    for what, small, big, target in zip(("import", "verify"), few, many, (45, 25), strict=True):
        show(f"{what} 10,000 messages", small, target, "x python -c pass")
        show(f"{what} 100,000 messages", big / small, 11, "x that")


if __name__ == "__main__":
    main()
