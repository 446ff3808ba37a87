import pytest
from hypothesis import given
from hypothesis import strategies as st

from continuity.ledger import resume_sections
from continuity.ledger.importers.conversation import message, tool_call, tool_result
from continuity.ledger.recap import Recap
from continuity.text import size


def ran(command, output="", failed=False):
    return [tool_call("Bash", {"command": command}), tool_result(output, None, failed, "Bash")]


def briefed(*entries):
    return resume_sections.fitted(Recap(entries), [], 5000)


@pytest.mark.parametrize(
    ("failed", "passed", "is_settled"),
    [
        ("pytest tests/test_fines.py -x", "pytest -q", True),
        ("pytest -q 2>&1 | tail", "pytest", True),
        ("pytest", "pytest tests/test_fines.py", False),
        ("pytest", "pytest --collect-only", False),
        ("make test", "make", False),
        ("npm run test", "npm run lint", False),
    ],
)
def test_only_a_run_that_covers_a_failure_settles_it(failed, passed, is_settled):
    assert bool(briefed(*ran(failed, failed=True), *ran(passed))["failing"]) != is_settled


def test_a_pipe_does_not_hide_failed_tests_and_a_later_edit_is_told():
    edit = [tool_call("Edit", {"file_path": "a.py"}), tool_result("ok", name="Edit")]
    found = briefed(*ran("pytest | tail -1", "2 failed, 9 passed"), *edit)
    assert found["failing"] == [
        "`pytest | tail -1` (files were edited since)\n    2 failed, 9 passed"
    ]
    assert found["next"] == ["It stopped in mid-work, after a call of Edit finished."]


def test_a_private_files_content_is_not_quoted():
    found = briefed(*ran("python load.py .env", "error in HOST=inner.example", failed=True))
    assert "inner.example" not in found["failing"][0]


def test_a_rule_from_mid_session_outlasts_later_requests():
    rule = "Never change the database schema."
    said = ["Add fines.", f"{'Look at this log line. ' * 20}{rule} {'And this one. ' * 20}"]
    said += [f"Looks fine, part {number}?" for number in range(30)]
    asked = briefed(*(entry for text in said for entry in message("user", text)))["asked"]
    assert asked[:2] == ["Add fines.", rule]
    assert asked[-2:] == ["Looks fine, part 29?", "(20 more left out)"]


def listing(tool, key, name):
    tasks = [{name: "Add the cap", "status": "completed"}, {name: "Test it", "status": "pending"}]
    return [tool_call(tool, {key: tasks[:1]}), tool_call(tool, {key: tasks})]


@pytest.mark.parametrize(
    "calls",
    [
        listing("TodoWrite", "todos", "content"),
        listing("update_plan", "plan", "step"),
        listing("write_todos", "todos", "description"),
        [tool_call("update_todo", {"todos": "- [x] Add the cap\n- [ ] Test it"})],
        [
            *(tool_call("TaskCreate", {"subject": it}) for it in ("Add the cap", "Test it")),
            tool_call("TaskUpdate", {"taskId": "1", "status": "completed"}),
        ],
    ],
)
def test_the_agents_task_list_is_split_into_done_and_next(calls):
    found = briefed(*calls, *message("assistant", "One moment."))
    assert (found["done"][0], found["next"]) == ("Add the cap", ["Test it"])


@given(
    st.lists(st.tuples(st.text(min_size=1), st.integers(1, 400)), max_size=8),
    st.integers(400, 6000),
)
def test_the_sections_fit_their_room(repeated, room):
    texts = [text * times for text, times in repeated]
    entries = [
        entry
        for text in texts
        for entry in (*message("user", text), *ran(text, text, True), *message("assistant", text))
    ]
    assert size(resume_sections.render(resume_sections.fitted(Recap(entries), texts, room))) <= room
