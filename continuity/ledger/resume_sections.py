"""The sections that `resume` prints, fitted to a number of bytes by whole items."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest

from continuity.ledger.extraction.statements import extract
from continuity.ledger.importers.conversation import first_of, label
from continuity.ledger.recap import Recap, Run, command_of
from continuity.text import one_line, printable, size

HEADINGS = {
    "asked": "Asked",
    "done": "Done",
    "failing": "Failing",
    "next": "Next",
    "files": "Files edited",
}
_LONG, _SHORT = 900, 240  # bytes of one item
_MOST_ITEMS = 12
_FILES_A_TURN = 4
_OUTPUT_LINES = 5
_MESSAGES_SEARCHED = 100
_BINDING = ("constraint", "requirement", "decision")
_TELLING_LINE = r"(?i)error|fail|exception|assert|panic|fatal|denied|not found"

# Where an item stands in its section, and its text. Each section yields the weightiest first.
Item = tuple[int, str]


def fitted(recap: Recap, edited: Sequence[str], room: int) -> dict[str, list[str]]:
    """Sections take turns to add an item, so that a long one starves no other."""
    offered = {"asked": _asked, "done": _done, "failing": _failing, "next": _next}
    turns = {
        key: [[it] for it in islice(items(recap), _MOST_ITEMS)] for key, items in offered.items()
    }
    files = [(at, _clip(file, _SHORT)) for at, file in enumerate(edited)]
    turns["files"] = [files[at : at + _FILES_A_TURN] for at in range(0, len(files), _FILES_A_TURN)]
    # Kept back for the headings, and for the counts of what is left out.
    room -= sum(size(f"\n## {heading}\n") for heading in HEADINGS.values()) + 3 * 48
    kept: dict[str, list[Item]] = {key: [] for key in HEADINGS}
    for turn in zip_longest(*turns.values(), fillvalue=list[Item]()):
        for key, items in zip(turns, turn, strict=True):
            for item in items:
                if (cost := size(f"- {item[1]}\n")) <= room:
                    kept[key].append(item)
                    room -= cost
    texts = {key: [text for _, text in sorted(items)] for key, items in kept.items()}
    failures = sum(run.has_failed for run in recap.runs.values())
    for key, total in (
        ("asked", len(recap.requests)),
        ("failing", failures),
        ("files", len(files)),
    ):
        if total > len(texts[key]):
            texts[key].append(f"({total - len(texts[key]):,} more left out)")
    return texts


def render(sections: dict[str, list[str]]) -> str:
    return "".join(
        f"\n## {HEADINGS[key]}\n" + "".join(f"- {item}\n" for item in items)
        for key, items in sections.items()
        if items
    )


def _asked(recap: Recap) -> Iterator[Item]:
    """The first request sets the task, and the last is the current one.

    Of those between, the ones that lay down a rule still bind the next session, so they come first.
    """
    requests, last = recap.requests, len(recap.requests) - 1
    for at in dict.fromkeys((0, last) if requests else ()):
        yield at, _clip(requests[at], _LONG)
    between = range(last - 1, 0, -1)[:_MESSAGES_SEARCHED]
    rules = {at: _stated("user", requests[at], *_BINDING) for at in between}
    for at in sorted(between, key=lambda at: not rules[at]):
        is_cut = rules[at] and size(requests[at]) > _SHORT
        yield at, _clip(" ".join(rules[at]) if is_cut else requests[at], _SHORT)


def _done(recap: Recap) -> Iterator[Item]:
    if recap.answers:
        yield 2 * _MOST_ITEMS, f"The agent's last words: {_clip(recap.answers[-1][1], _LONG)}"
    claims = [task.text for task in recap.tasks.values() if task.status == "completed"]
    earlier = [text for _, text in recap.answers[-_MESSAGES_SEARCHED:-1]]
    claims += [it for text in earlier for it in _stated("assistant", text, "completed")]
    latest_claims = [*dict.fromkeys(claims)][: -_MOST_ITEMS - 1 : -1]
    latest_runs = [run for run in recap.runs.values() if not run.has_failed][:-4:-1]
    for age, (claim, run) in enumerate(zip_longest(latest_claims, latest_runs)):
        if claim:
            yield -age, _clip(claim, _SHORT)
        if run:
            yield _MOST_ITEMS - age, f"Succeeded: {_ran(recap, run)}"


def _failing(recap: Recap) -> Iterator[Item]:
    for age, run in enumerate(run for run in reversed(recap.runs.values()) if run.has_failed):
        lines = [line for line in run.output_tail.split("\n") if line.strip()]
        telling = [line for line in lines if re.search(_TELLING_LINE, line)] or lines
        shown = telling[-(1 if age else _OUTPUT_LINES) :]
        yield age, _ran(recap, run) + "".join(f"\n    {_clip(line, 160)}" for line in shown)


def _next(recap: Recap) -> Iterator[Item]:
    if ending := _ending(recap):
        yield -1, ending
    steps = [
        task.text + (" (in progress)" if task.status == "in_progress" else "")
        for task in recap.tasks.values()
        if task.is_open
    ]
    # What was announced earlier has probably been done since.
    if recap.answers and recap.answers[-1][0] == len(recap.requests):
        steps += _stated("assistant", recap.answers[-1][1], "next_action", "open_question")
    yield from enumerate(_clip(step, _SHORT) for step in dict.fromkeys(steps))


def _ending(recap: Recap) -> str:
    if not recap.last or recap.ended_with_answer:
        return ""
    payload = recap.last.payload
    if recap.last.type == "message":
        return "The last request above got no answer."
    if recap.last.type == "tool_result":
        outcome = "failed" if payload.get("isError") else "finished"
        return (
            f"It stopped in mid-work, after a call of {_clip(payload['toolName'], 60)} {outcome}."
        )
    file = label(first_of(payload["input"], "file_path", "filePath", "path"))
    call = _clip(f"{payload['toolName']} {command_of(payload) or file}", _SHORT)
    return f"It stopped in mid-work, with no result for: {call}"


def _stated(role: str, text: str, *categories: str) -> list[str]:
    return [found.text for found in extract(role, text) if found.category in categories]


def _ran(recap: Recap, run: Run) -> str:
    outdated = " (files were edited since)" if recap.edits > run.edits else ""
    return f"`{_clip(run.command, 160)}`{outdated}"


def _clip(text: str, most: int) -> str:
    """One line of at most `most` bytes. The middle goes, since a message ends with its point."""
    content = printable(one_line(re.sub(r"\x1b\[[0-9;]*m", "", text))).encode()
    if len(content) <= most:
        return content.decode()
    start = content[: most * 3 // 5].decode(errors="ignore")
    end = content[-(most * 2 // 5 - 5) :].decode(errors="ignore")
    return f"{start[:-20]}{start[-20:].rsplit(' ', 1)[0]} … {end[:20].split(' ', 1)[-1]}{end[20:]}"
