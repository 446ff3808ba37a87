import os

import pytest


def checks(repo):
    found = repo.json("doctor", code=None)["checks"]
    ours = ("workspace", "ledger", "capture")
    return {it["check"]: it["status"] for it in found if it["check"] in ours}


def test_doctor_makes_no_workspace_and_finds_a_damaged_ledger(library, home):
    assert checks(library) == {"workspace": "ok"}
    assert not (home / ".continuity").exists()

    library.run("session", "start")
    library.run("session", "record", stdin='{"role": "user", "content": "hello"}')
    library.run("capture", "on")
    assert checks(library) == {"workspace": "ok", "ledger": "ok", "capture": "ok"}
    next(home.rglob("events.jsonl")).write_text("")
    assert checks(library)["ledger"] == "failure"


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes")
def test_doctor_warns_of_a_workspace_that_others_can_read(library, home):
    (home / ".continuity" / "projects").mkdir(parents=True)
    for folder in (home / ".continuity", home / ".continuity" / "projects"):
        folder.chmod(0o755)
    assert checks(library) == {"workspace": "warning"}


def test_doctor_warns_of_a_workspace_that_cannot_be_made(library, home):
    (home / ".continuity").write_text("")
    assert checks(library) == {"workspace": "warning"}
