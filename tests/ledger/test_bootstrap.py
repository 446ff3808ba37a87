import re
from pathlib import Path

import pytest

from continuity.errors import ContinuityError
from continuity.ledger import bootstrap, sessions, state
from tests.ledger.state_support import LIBRARY, converse, new_project
from tests.support import run


def briefing(root, *options, code=0):
    return run("state", "bootstrap", "--root", root, *options, cwd=root, code=code)


@pytest.fixture
def crowded(tmp_path):
    project = new_project(tmp_path, *LIBRARY, "We chose Zebra printers.")
    converse(project, *(f"We chose plan{n} für die Größe{n} 📦." for n in range(300)))
    return project


def test_the_layers_hold_what_is_active(tmp_path):
    new_project(tmp_path, *LIBRARY)
    text = briefing(tmp_path).stdout
    _, orientation, active, governing, evidence = re.split(r"(?m)^## L\d", text)
    assert "Books on loan" in orientation and "lend books online" in orientation
    assert "renewal page" in active
    assert "birth dates" in governing and "Postmark" in governing
    assert "continuity show" in evidence
    assert "Let's use Mailgun" not in text and "Warning" not in text
    assert text == briefing(tmp_path, "--refresh").stdout


def test_a_pasted_briefing_or_probe_is_nobodys_word(tmp_path):
    project = new_project(tmp_path, *LIBRARY)
    before = state.statements(project)
    questions = run("transfer", "probe", "--root", tmp_path, cwd=tmp_path).stdout
    converse(project, briefing(tmp_path).stdout, questions)
    assert state.statements(project) == before


def test_every_limit_is_kept_with_whole_statements(crowded):
    found = state.statements(crowded)
    lines = set(map(bootstrap.line, found))
    for limit in range(500, 6001, 61):
        text = bootstrap.briefing(crowded, found, limit)
        shown = [line for line in text.split("\n") if line.startswith("- ")]
        assert limit - 200 < len(text.encode()) + 1 <= limit
        assert set(shown) <= lines
        assert f"Left out: {len(found) - 1 - len(shown)} statements" in text


def test_many_decisions_do_not_crowd_out_the_rest(crowded, tmp_path):
    text = briefing(tmp_path, "--limit", 1500).stdout
    assert all(it in text for it in ("birth dates", "renewal page", "lend books", "plan299"))


def test_the_task_brings_old_statements_forward(crowded, tmp_path):
    assert "Zebra" not in briefing(tmp_path).stdout
    text = briefing(tmp_path, "--task", "label printer", "--limit", 800).stdout
    assert "Zebra" in text and "birth dates" in text


def test_too_small_a_limit_names_one_that_would_do(crowded):
    found = state.statements(crowded)
    with pytest.raises(ContinuityError) as refusal:
        bootstrap.briefing(crowded, found, 50)
    least = int(re.search(r"--limit (\d+)", str(refusal.value))[1])
    assert len(bootstrap.briefing(crowded, found, least).encode()) + 1 == least


def test_it_warns_of_an_edited_ledger(tmp_path):
    (session,) = sessions.listed(new_project(tmp_path, *LIBRARY))
    ledger = Path(session.events_file)
    ledger.write_bytes(ledger.read_bytes().replace(b"must not", b"must"))
    assert "does not verify" in briefing(tmp_path).stdout.split("## L0")[0]
    assert "does not verify" in run("state", "show", "--root", tmp_path, cwd=tmp_path).stderr
