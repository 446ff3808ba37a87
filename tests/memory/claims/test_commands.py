import os
import subprocess

import pytest

from tests.claims import TOKEN, add, file_of, standings, verify, written
from tests.support import PROGRAM


def test_a_draft_is_counted_and_only_a_verified_claim_enters_the_packet(library):
    claim = add(library, "Holds lapse after nine days.")
    packet = library.out("context")
    assert "1 draft claim" in packet and "nine days" not in packet
    assert "[claim, draft] Holds lapse" in library.out("recall", "holds lapse")
    verify(library, claim)
    packet = library.out("context")
    assert f"- Holds lapse after nine days. ({claim})" in packet and "draft claim" not in packet


def test_show_replays_who_said_it(repo):
    about = ("--agent", "cursor", "--session", "chat-7", "--evidence", "docs/holds.md")
    claim = add(repo, "Holds lapse.", *about, "--confidence", "0.9", verified=True)
    shown = repo.out("show", claim)
    for part in ("by cursor at 20", "session chat-7", "0.9", "docs/holds.md", "Verified by tester"):
        assert part in shown


def test_a_claim_is_found_by_its_subject_and_tags(repo):
    claim = add(repo, "Nine days.", "--subject", "reservations", "--tags", "desk")
    assert [it["id"] for it in repo.records("recall", "reservation")] == [claim]
    assert [it["id"] for it in repo.records("recall", "desk")] == [claim]


def test_verifying_needs_a_name_or_a_terminal(repo):
    claim = add(repo, "Holds lapse.")
    assert "--by NAME" in repo.run("claim", "verify", claim, stdin="y\n", code=1).stderr
    repo.run("claim", "verify", claim, "--by", " ", code=1)
    assert standings(repo) == {claim: "draft"}


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a terminal")
@pytest.mark.parametrize("typed, verifier", [(b"y\n", "tester"), (b"n\n", None)])
def test_a_terminal_is_asked(repo, typed, verifier):
    claim = add(repo, "Holds lapse.")
    keyboard, terminal = os.openpty()
    os.write(keyboard, typed)
    command = [PROGRAM, "claim", "verify", claim]
    done = subprocess.run(command, cwd=repo.path, stdin=terminal, capture_output=True, timeout=60)
    os.close(keyboard), os.close(terminal)
    assert b"Holds lapse." in done.stderr
    assert repo.records("show", claim)[0]["verified_by"] == verifier


def test_every_reader_shows_all_sides_and_no_commit_is_blocked(library):
    first = add(library, "Holds lapse after nine days.", "--subject", "holds", verified=True)
    second = add(library, "A fortnight is the most.", "--subject", "Holds")
    for command in ("claim conflicts", "check", "context", "recall nine", f"show {first}"):
        said = library.out(*command.split())
        assert first in said and second in said, command
    assert "fortnight" not in library.out("context")
    assert library.json("ask", "holds lapse")["status"] == "conflicted_evidence"


def test_one_claim_settles_a_conflict_once_it_is_verified(repo):
    first = add(repo, "Nine days.", "--subject", "holds", verified=True)
    second = add(repo, "A fortnight.", "--subject", "holds")
    third = add(repo, "Ten days.", "--supersedes", f"{first},{second}")
    assert standings(repo) == {first: "verified", second: "superseded", third: "draft"}
    assert len(repo.json("claim", "conflicts")["conflicts"]) == 1
    assert f"supersedes {first}" in verify(repo, third)
    assert standings(repo) == {first: "superseded", second: "superseded", third: "verified"}
    assert repo.json("claim", "conflicts") == {"conflicts": []}


def test_an_edit_by_hand_makes_a_draft_and_keeps_the_earlier_text(repo):
    claim = add(repo, "The key is in API_KEY.", verified=True)
    repo.run("claim", "audit")
    repo.edit(file_of(claim), "API_KEY", "api_key")
    assert standings(repo) == {claim: "draft"}
    assert "api_key" not in repo.out("context").lower()
    assert claim in repo.out("claim", "audit", code=1)
    assert [it["severity"] for it in repo.problems()] == ["warning"]
    verify(repo, claim)
    repo.run("claim", "audit")
    (shown,) = repo.records("show", claim)
    assert (shown["standing"], shown["content"]) == ("verified", "The key is in api_key.")
    assert [it["content"] for it in shown["earlier"]] == ["The key is in API_KEY."]


def test_a_broken_claim_hides_no_other_and_broken_lineage_is_found(repo):
    old = add(repo, "Nine days.")
    new = add(repo, "Ten days.", "--supersedes", old)
    repo.write(file_of(old), "---\nid: [\n---\n")
    assert standings(repo) == {new: "draft"}
    found = repo.json("claim", "audit", code=1)["problems"]
    assert {it["code"] for it in found} == {"unreadable", "claim-lineage"}


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (["   "], "cannot be empty"),
        (["x" * 2001], "2,000 characters"),
        ([f"The token is {TOKEN}"], "secret"),
        (["Fine.", "--evidence", TOKEN], "secret"),
        (["Fine.", "--confidence", "nan"], "from 0 to 1"),
        (["Fine.", "--supersedes", "../README"], "not found"),
    ],
)
def test_bad_input_writes_nothing(repo, arguments, cause):
    assert cause in repo.run("claim", "add", *arguments, "--type", "fact", code=1).stderr
    assert not written(repo)


def test_a_linked_folder_is_not_written_through(repo, tmp_path):
    (tmp_path / "outside").mkdir()
    (repo.path / "PROJECT_CLAIMS").symlink_to(tmp_path / "outside")
    assert "outside" in repo.run("claim", "add", "Fine.", "--type", "fact", code=1).stderr
    assert not list((tmp_path / "outside").iterdir())


def test_branches_that_replace_the_same_claim_merge_and_then_conflict_openly(library):
    old = add(library, "Nine days.", "--subject", "holds", verified=True)
    library.commit()
    new = []
    for branch in ("ten", "twelve"):
        library.git("switch", "--create", branch, "main")
        new.append(add(library, f"It is {branch} days.", "--supersedes", old, verified=True))
        library.commit()
    library.git("merge", "ten")
    (conflict,) = library.json("claim", "conflicts")["conflicts"]
    assert [it["id"] for it in conflict["records"]] == new


@pytest.mark.parametrize("kind", ["decision", "fact", "pitfall"])
def test_promoting_writes_a_record_that_cites_the_claim(library, kind):
    claim = add(library, "Holds lapse after nine days. Nobody came later.")
    promote = ("claim", "promote", claim, "--to", kind, "--paths", "src/loans")
    assert "is a draft" in library.run(*promote, code=1).stderr
    verify(library, claim)
    (record,) = library.records(*promote)
    assert record["kind"] == kind and claim in library.read(record["file"])
    assert record["id"] in [it["id"] for it in library.records("recall", "--path", "src/loans")]
    assert standings(library) == {claim: "archived"}
    assert "promoted already" in library.run(*promote, code=1).stderr
    library.run("check")


def test_one_side_of_a_conflict_is_not_promoted(library):
    claim = add(library, "Nine days.", "--subject", "holds", verified=True)
    rival = add(library, "Ten days.", "--subject", "holds")
    promote = ("claim", "promote", claim, "--to", "pitfall", "--paths", ".")
    assert "in conflict" in library.run(*promote, code=1).stderr
    library.run("claim", "archive", rival)
    library.run(*promote)


def test_state_propose_takes_only_the_statements_that_are_picked(repo):
    said = "We chose Postmark for notices. We must not store birth dates."
    repo.run("import", repo.write("../chat.json", f'[{{"role": "user", "content": "{said}"}}]'))
    chosen = next(it for it in repo.json("state", "show")["statements"] if "Postmark" in it["text"])
    repo.run("state", "propose", code=2)
    repo.run("state", "propose", chosen["id"], "stmt_0000", code=1)
    assert not written(repo)
    (draft,) = repo.records("state", "propose", chosen["id"])
    assert (draft["standing"], draft["content"]) == ("draft", chosen["text"])
    assert [it["ref"] for it in draft["evidence"]] == [chosen["id"], *chosen["source_event_ids"]]
    assert repo.records("state", "propose", chosen["id"])[0]["id"] == draft["id"]
    assert written(repo) == [draft["id"]]
