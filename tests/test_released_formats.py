"""What a release stored opens, whole, in every later one. Never edit these samples; add more."""

import shutil

import pytest

from tests.support import FIXTURES, Repo, run

FIRST = FIXTURES / "released" / "0.1"


@pytest.fixture
def stored(tmp_path):
    repo = Repo.create(tmp_path / "repository", FIRST / "repository")
    repo.git("checkout", "-b", "covers")
    return repo


def test_the_first_release_s_memory_is_sound_and_still_fresh(stored):
    assert stored.problems("--fresh") == []
    assert [it["id"] for it in stored.json("plan")["next"]] == ["O-002", "O-003"]


def test_its_index_and_fragment(stored):
    entries = {it["title"][:21]: (it["standing"], *it["paths"]) for it in stored.records("brief")}
    assert entries["A fine is days | time"] == ("fresh", "src/loans/fines.py#fine")
    assert entries["Covers are 400 pixels"] == ("fresh", "src/covers")
    assert entries["Cover pictures"] == entries["Glossy covers glare."] == ("current", "src/covers")
    assert "Last session: covers moved." in stored.out("context")
    for name in ("F-001", "Orientation"):
        assert stored.records("show", name)[0]["standing"] == "retired"
    assert stored.records("show", "P-72ec7824")[0]["title"] == "Glossy covers glare."
    assert stored.records("recall", "third", "--kind", "history")[0]["standing"] == "superseded"


def test_its_decisions_and_settings(stored):
    found = {it["title"]: it for it in stored.records("decisions", "--all")}
    assert found["Scan covers once"]["paths"] == ["src/covers"]
    assert found["Send notices by post"]["standing"] == "superseded"
    assert found["Put a check digit on each card"]["standing"] == "retired"
    assert found["Send notices by email"]["amended_by"] == [found["No notices on Sundays"]["file"]]


def test_its_claims(stored):
    stored.run("claim", "audit")
    claims = {it["title"]: it["standing"] for it in stored.records("claim", "list", "--all")}
    assert claims == {"Loans last two weeks.": "superseded", "Loans last 21 days.": "verified"}
    assert "Loans last three weeks." in stored.out("show", "mem-4a55f3c219da")


@pytest.mark.parametrize("source", ["workspace", "transfer.zip"])
def test_its_ledger_and_transfer(tmp_path, source):
    root = ("--root", tmp_path / "workspace")
    if source == "workspace":
        shutil.copytree(FIRST / source, root[1])
    else:
        run("transfer", "import", FIRST / source, *root, cwd=tmp_path)
    assert '"problems": []' in run("verify-ledger", "--all", "--json", *root, cwd=tmp_path).stdout
    assert "SQLite for the kiosk" in run("state", "show", *root, cwd=tmp_path).stdout
