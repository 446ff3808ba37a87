import pytest
from hypothesis import given
from hypothesis import strategies as st

from continuity.store import plan

PLAN = "PROJECT_PLAN.md"


def test_plan_shows_progress_and_what_is_next(library):
    found = library.json("plan")
    assert [it["id"] for it in found["next"]] == ["O-002", "O-003"]
    assert found["milestones"][1]["accepts"] == "A member can borrow | and return a book."
    assert "[>] M-002 Loans (0 of 2 done)" in library.out("plan")


@pytest.mark.parametrize(
    "respell",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n- [", "\n* [").replace("[x]", "[X]"),
        lambda text: text.replace("## Outcomes", "## OUTCOMES:").replace("title:", "Title:"),
        lambda text: text.replace("\n", "  \n"),
        lambda text: text.replace(" | accepts:", "\n  | accepts:"),
        lambda text: text.replace("[>]", "\\[>\\]"),
        lambda text: text.replace("\n- [ ] O-", "\n  - [ ] O-"),
        lambda text: "# Our plan\n\n" + text,
        lambda text: text.replace("## Intent", "Intent\n------"),
        lambda text: text + "\n## Notes\n\n```\n## Outcomes\n- [ ] an example\n```\n",
    ],
)
def test_a_plan_as_people_save_it_reads_the_same(library, respell):
    clean = library.out("plan")
    library.write(PLAN, respell(library.read(PLAN)))
    assert library.out("plan") == clean
    assert not [it for it in library.problems() if it["file"] == PLAN]


def test_every_fault_is_named_in_one_run_and_the_rest_loads(library):
    library.edit(PLAN, "[ ] M-003", "[>] M-003")
    library.edit(PLAN, "O-003 | milestone: M-002", "O-002 | milestone: M-002")
    library.edit(PLAN, "O-004 | milestone: M-003", "O-004 | milestone: M-009")
    library.edit(PLAN, "| title: Search by author ", "")
    errors = [it for it in library.problems() if it["severity"] == "error"]
    assert [(it["code"], it["line"]) for it in errors] == [
        ("two-active-milestones", 15),
        ("malformed", 19),
        ("duplicate-id", 23),
        ("unknown-milestone", 25),
    ]
    assert f"{PLAN}:19: error: malformed outcome" in library.out("check", code=1)
    assert "Renew a loan" in library.out("context")


def test_done_changes_one_character_and_keeps_line_ends(library):
    before = "\ufeff" + library.read(PLAN).replace("\n", "\r\n")
    library.write(PLAN, before)
    assert "O-003" in library.out("plan", "done", "o-002")
    assert library.read(PLAN) == before.replace("[ ] O-002", "[x] O-002")


def test_done_refuses_an_unknown_or_doubled_id(library):
    assert "O-099" in library.run("plan", "done", "O-099", code=1).stderr
    library.edit(PLAN, "O-003", "O-002")
    assert "twice" in library.run("plan", "done", "O-002", code=1).stderr


PIECES = ["---\n", "schema: 2\n", "## Outcomes\n", "## Milestones\n", "- [ ] ", "O-1", "M-1", "\n"]
PIECES += [" | title: ", " | accepts: ", " | milestone: ", "```", "<!--", "-->", "|", "\\", "  "]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=40).map("".join))
def test_any_text_gives_records_and_problems_on_real_lines(text):
    reading = plan.read(PLAN, text)
    for found in (*reading.records, *reading.problems):
        assert 1 <= found.line <= text.count("\n") + 1
