import json
import os
import time

import pytest

from continuity.ledger import capture, capture_switch
from tests.ledger.harness_support import HARNESSES, HarnessSession
from tests.support import Repo

OPENING = (("user", "Cap a fine at ten euros."), ("run", "pytest", "1 passed", 0))
ENDING = ("agent", "The cap is in.")


@pytest.fixture
def capturing(library):
    assert library.json("capture", "on")["capture"]
    yield library
    library.run("capture", "off")  # which ends any follower


def without_follower(repo):
    """As if the harness had ended it: a fresh heartbeat, and no process."""
    capture_switch.beat(capture_switch.heartbeat_for(str(repo.path)))


def captured(repo, *options):
    listed = repo.json("session", "list", *options)["sessions"]
    return [
        [
            it["payload"].get("content")
            for it in repo.json("session", "show", session["id"], *options)["events"]
        ]
        for session in listed
    ]


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_follower_takes_what_is_said_after_the_last_hook(capturing, home):
    def ledger():
        return "".join(it.read_text() for it in (home / ".continuity").rglob("events.jsonl"))

    session = HarnessSession(capturing, "claude").tell(*OPENING)
    session.start()
    wait_for(lambda: "ten euros" in ledger())
    session.tell(ENDING)
    wait_for(lambda: ENDING[1] in ledger())

    capturing.run("capture", "off")
    wait_for(lambda: not os.path.exists(capture_switch.heartbeat_for(str(capturing.path))))
    session.tell(("user", "Off the record.")).edit("src/loans/fines.py")
    assert captured(capturing) == [[OPENING[0][1], None, None, ENDING[1]]]


@pytest.mark.parametrize("harness", HARNESSES)
def test_opening_the_ledger_catches_up(capturing, harness):
    without_follower(capturing)
    session = HarnessSession(capturing, harness)
    session.start()
    session.tell(*OPENING)
    assert captured(capturing) == [[OPENING[0][1], None, None]]
    session.tell(ENDING)
    assert captured(capturing) == [[OPENING[0][1], None, None, ENDING[1]]]


def test_a_follower_leaves_once_the_transcripts_are_quiet(capturing, monkeypatch):
    monkeypatch.setattr(capture, "QUIET_SECONDS", 0)
    capture.follow(str(capturing.path))
    assert not os.path.exists(capture_switch.heartbeat_for(str(capturing.path)))


def test_it_takes_no_earlier_session_and_brings_no_deleted_one_back(library):
    HarnessSession(library, "codex", "earlier").tell(*OPENING).start()
    library.run("capture", "on")
    without_follower(library)
    HarnessSession(library, "claude").tell(*OPENING).start()
    [session] = library.json("session", "list")["sessions"]
    assert session["provider"] == "claude-code"
    library.run("session", "delete", session["id"])
    library.run("capture", "off")
    assert captured(library) == []


def test_it_covers_worktrees_but_no_clone(capturing, tmp_path):
    assert capturing.git("status", "--porcelain") == ""
    capturing.git("worktree", "add", "--quiet", tmp_path / "second")
    assert Repo(tmp_path / "second").json("capture")["capture"]
    clone = capturing.clone(tmp_path / "clone")
    HarnessSession(clone, "claude").tell(*OPENING).start()
    assert (clone.json("capture")["capture"], captured(clone)) == (False, [])


def test_no_file_of_the_repository_turns_it_on(library, monkeypatch):
    monkeypatch.setenv("CONTINUITY_HOME", str(library.path / "home"))
    assert "your own setting" in library.run("capture", "on", code=1).stderr
    root = str(library.path)
    planted = json.dumps({"repository": capture_switch.repository_of(root)})
    library.write(capture_switch.file_for(root), planted)
    assert not library.json("capture", "status")["capture"]


def test_root_says_where_sessions_go(library, tmp_path):
    library.run("capture", "on", "--root", tmp_path / "elsewhere")
    without_follower(library)
    HarnessSession(library, "claude").tell(ENDING).start()
    library.run("capture", "off")
    assert captured(library, "--root", tmp_path / "elsewhere") == [[ENDING[1]]]
    assert captured(library) == []


def test_an_unreadable_transcript_is_named_and_breaks_no_hook(capturing):
    without_follower(capturing)
    session = HarnessSession(capturing, "claude")
    session.transcript.write_bytes(b"\0")
    assert "project memory" in session.start()
    assert captured(capturing) == []
    assert (
        f"Not imported: Found no conversation in a known format in {session.transcript}"
        in capturing.out("capture")
    )
