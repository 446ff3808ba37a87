"""Import and verify as multiples of `python -c pass`, and the memory that a large export takes."""

import json
import random
import shutil
import tempfile
from pathlib import Path
from typing import Any

from benchmarks import measure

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


def speed(folder: Path, count: int, repeats: int) -> tuple[float, float]:
    """What it costs to import so many messages into a new workspace, and to verify them."""
    write_messages(folder / "messages.json", count)

    def import_anew() -> measure.Run:
        shutil.rmtree(folder / "ledger", ignore_errors=True)
        return measure.run(["continuity", "import", "messages.json", "--root", "ledger"], folder)

    def verify() -> measure.Run:
        return measure.run(["continuity", "verify-ledger", "--root", "ledger"], folder)

    return measure.cost(import_anew, repeats).multiple, measure.cost(verify, repeats).multiple


def show(what: str, figure: float, target: float, unit: str) -> None:
    verdict = "" if figure <= target else "  MISSED"
    print(f"{what:<28}{figure:>7.1f} {unit} (at most {target:g}){verdict}", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        few, many = speed(folder, 10_000, repeats=11), speed(folder, 100_000, repeats=3)
        for what, small, big, target in zip(("import", "verify"), few, many, (45, 25), strict=True):
            show(f"{what} 10,000 messages", small, target, "x python -c pass")
            show(f"{what} 100,000 messages", big / small, 11, "x that")
        write_export(folder / "export.json")
        large = ["continuity", "import", "export.json", "--all", "--root", "large"]
        show("import a 500 MB export", measure.run(large, folder).megabytes, 300, "MB")


if __name__ == "__main__":
    main()
