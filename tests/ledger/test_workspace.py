import json
import os

import pytest

from tests.support import Repo, run


def session_ids(place, *options):
    return [it["id"] for it in place.json("session", "list", *options)["sessions"]]


def start(place, *options):
    return place.json("session", "start", *options)["session"]["id"]


@pytest.fixture
def nowhere(tmp_path):
    """A folder outside any repository."""
    (tmp_path / "plain").mkdir()
    return Repo(tmp_path / "plain")


def test_reading_makes_nothing(repo, home):
    assert "no sessions" in repo.out("session", "list")
    assert "nothing to verify" in repo.out("verify-ledger")
    assert repo.json("project", "list") == {"projects": []}
    assert not (home / ".continuity").exists()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes")
def test_only_the_owner_can_read_the_workspace(repo, home):
    start(repo)
    repo.run("session", "record", stdin='{"role": "user", "content": "hello"}')
    repo.run("project", "create", "--title", "Notes")
    made = [home / ".continuity", *(home / ".continuity").rglob("*")]
    assert len(made) > 8
    assert [it for it in made if it.stat().st_mode & 0o077] == []


def test_root_comes_before_the_variable_and_may_stand_anywhere(repo, tmp_path, monkeypatch):
    monkeypatch.setenv("CONTINUITY_HOME", str(tmp_path / "variable"))
    first, second = start(repo), start(repo, "--root", tmp_path / "option")
    assert session_ids(repo, "--root", tmp_path / "variable") == [first]
    assert second in repo.out("session", "--root", tmp_path / "option", "list")


@pytest.mark.parametrize("root", ["new", "src"])
def test_a_workspace_in_the_work_tree_stays_out_of_git(library, root):
    start(library, "--root", root)
    assert library.git("status", "--porcelain") == ""


def test_a_repository_and_its_worktrees_are_one_project(library, repo, tmp_path):
    library.git("worktree", "add", "--quiet", tmp_path / "second")
    id = start(Repo(tmp_path / "second"))
    assert session_ids(Repo(library.path / "src")) == [id]
    assert session_ids(repo, "--repo", library.path) == [id]
    assert session_ids(repo) == []
    assert [it["title"] for it in repo.json("project", "list")["projects"]] == ["library"]


def test_the_selected_project_is_active_outside_a_repository(nowhere, repo):
    nowhere.run("project", "create", "--title", "Tea shop", "--description", "Planning")
    tea = start(nowhere)
    nowhere.run("project", "create", "--title", "Garden")
    assert session_ids(nowhere) == []
    assert "name it with --project" in repo.out("project", "select", "tea SHOP")
    assert session_ids(nowhere) == session_ids(repo, "--project", "Tea shop") == [tea]
    assert session_ids(repo) == []
    assert "project list" in nowhere.run("project", "select", "../..", code=1).stderr


def test_with_no_project_sessions_are_unfiled(nowhere):
    id = start(nowhere)
    [project] = nowhere.json("project", "list")["projects"]
    assert (project["title"], project["active"], session_ids(nowhere)) == ("Unfiled", True, [id])


def test_a_workspace_that_cannot_be_written_is_named(repo):
    repo.write("file", "")
    assert (
        "--root or CONTINUITY_HOME"
        in repo.run("session", "start", "--root", "file/below", code=1).stderr
    )


def test_a_damaged_state_file_is_not_overwritten(nowhere, home):
    (home / "state.json").write_text("{")
    done = run("project", "create", "-t", "Notes", "--root", home, cwd=nowhere.path, code=1)
    assert "state.json:1" in done.stderr
    with pytest.raises(ValueError):
        json.loads((home / "state.json").read_text())
