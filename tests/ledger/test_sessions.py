import json

import pytest

TOKEN = "ghp_" + "a1B2c3D4e5F6" * 3
HELLO = {"role": "user", "content": "hello"}


def start(repo, *options):
    return repo.json("session", "start", *options)["session"]["id"]


def record(repo, *events, **options):
    return repo.run("session", "record", stdin="\n".join(map(json.dumps, events)), **options)


def shown(repo, *names):
    return repo.json("session", "show", *names)["events"]


def test_a_session_from_start_to_deletion(repo):
    id = start(repo, "--provider", "openai", "--model", "gpt-5", "--title", "Refunds")
    call = {"toolName": "read", "input": {"path": "cart.py", "id": 2**63 + 1}}
    record(
        repo, HELLO, {"type": "tool_call", "payload": call, "timestamp": "2026-03-01T12:00+02:00"}
    )

    events = shown(repo, "refunds")
    assert [(it["sequence"], it["payload"]) for it in events] == [(0, HELLO), (1, call)]
    assert events[1]["timestamp"] == "2026-03-01T10:00:00.000Z"
    assert "    hello" in repo.out("session", "show", id[5:13])
    assert "2 events  openai/gpt-5  Refunds" in repo.out("session", "list")

    assert repo.json("session", "close")["session"]["status"] == "closed"
    assert "No session is active" in repo.run("session", "close", code=1).stderr
    assert "is closed" in repo.run("session", "record", "--session", id, code=1).stderr
    assert repo.json("session", "delete", id) == {"deleted": [id]}
    assert repo.json("session", "list")["sessions"] == []


def test_an_unclear_name_deletes_nothing(repo):
    start(repo), start(repo)
    assert "give more of the id" in repo.run("session", "delete", "sess_", code=1).stderr
    for name in ("", "..", "nothing"):
        assert "No session is called" in repo.run("session", "delete", name, code=1).stderr
    assert len(repo.json("session", "list")["sessions"]) == 2


def test_a_damaged_session_hides_no_other_and_can_be_deleted(repo, home):
    damaged, sound = start(repo), start(repo)
    next(home.rglob(f"{damaged}/session.json")).write_text("{")
    listing = repo.run("session", "list")
    assert (sound in listing.stdout, damaged in listing.stderr) == (True, True)
    repo.run("session", "delete", damaged)
    repo.run("verify-ledger", "--all")


def test_record_redacts_before_hashing(repo, home):
    start(repo)
    call = {"type": "tool_call", "toolName": "curl", "input": {"headers": [f"token {TOKEN}"]}}
    assert "redacted 2 secrets" in record(repo, {**HELLO, "content": TOKEN}, call).stdout
    assert TOKEN not in next(home.rglob("events.jsonl")).read_text()
    repo.run("verify-ledger")


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeff" + json.dumps(HELLO) + "\r\n\r\n" + json.dumps(HELLO) + "\r\n",
        json.dumps([HELLO, HELLO], indent=2),
        json.dumps(HELLO, indent=2) * 2,
    ],
)
def test_record_takes_json_as_it_is_written(repo, typed):
    start(repo)
    repo.run("session", "record", stdin=typed)
    assert [event["payload"] for event in shown(repo)] == [HELLO, HELLO]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (b"{oops", "not JSON"),
        (b"\xff", "not UTF-8"),
        (b"[" * 100_000, "not JSON"),
        (b"7", "JSON object"),
        (b'{"type": "note"}', "`type` must be one of"),
        (b'{"role": "user"}', "payload.content"),
        (b'{"role": "user", "content": "", "timestamp": "soon"}', "timestamp"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_record_names_the_bad_line_and_keeps_nothing(repo, bad, cause):
    start(repo)
    done = repo.run("session", "record", stdin=json.dumps(HELLO).encode() + b"\n" + bad, code=1)
    assert "standard input:2:" in done.stderr and cause in done.stderr
    assert shown(repo) == []


def test_record_leaves_out_a_private_file(repo):
    start(repo)
    id = "evt_00000000-0000-4000-8000-000000000000"
    output = {"type": "command_output", "commandEventId": id, "stdout": "HOST=inner.example"}
    record(repo, {"type": "command", "command": "cat .env", "id": id}, output)
    assert "left out" in shown(repo)[1]["payload"]["stdout"]


def test_record_refuses_an_event_that_it_has(repo):
    start(repo)
    record(repo, HELLO)
    assert "duplicate" in record(repo, *shown(repo), code=1).stderr


def test_a_terminal_obeys_nothing_in_a_session(repo):
    start(repo, "--title", "\x1b[2J")
    record(repo, {**HELLO, "content": "\x1b]0;title\x07 \ud83d"})
    assert "\x1b" not in repo.out("session", "show") + repo.out("session", "list")


def test_prune_goes_by_the_last_event(repo):
    old = start(repo)
    record(repo, {**HELLO, "timestamp": "2020-01-01T00:00:00Z"})
    recent = start(repo)
    record(repo, {**HELLO, "timestamp": "2020-01-01T00:00:00Z"}, HELLO)

    assert repo.json("session", "prune", "--older-than", "4w", "--dry-run")["would_delete"] == [old]
    assert repo.json("session", "prune", "--older-than", "30") == {"deleted": [old]}
    assert [it["id"] for it in repo.json("session", "list")["sessions"]] == [recent]
    for age in ("3m", "-1", "999999999y"):
        repo.run("session", "prune", "--older-than", age, code=2)
