"""What all commands share, and the small ones."""

import os

import pytest

from tests.support import Repo, run


@pytest.mark.parametrize(
    "words", ["--repo R fact status", "fact --repo R status", "fact status --repo R"]
)
def test_repo_may_stand_anywhere(library, tmp_path, words):
    arguments = [library.path / "src" if word == "R" else word for word in words.split()]
    assert "F-001" in run(*arguments, cwd=tmp_path).stdout


def test_outside_a_repository_the_remedy_is_named(tmp_path):
    assert "--repo" in run("context", cwd=tmp_path, code=1).stderr


def test_wrong_usage_exits_2(library):
    library.run("contxt", code=2)
    library.run("decide", "No paths", "--body", "B", code=2)
    library.run("pitfall", "add", "x", "--paths", "../elsewhere", code=2)


def test_output_is_utf8_in_any_locale(library):
    library.run("handoff", "次は café")
    assert "次は café" in library.out("context", env=os.environ | {"PYTHONIOENCODING": "cp932"})


def test_paths_may_be_typed_from_a_subfolder_or_from_the_root(library):
    typed = f"fines.py,src/members,../catalog,{library.path}/docs"
    (added,) = library.json("pitfall", "add", "x", "--paths", typed, cwd="src/loans")["records"]
    assert added["paths"] == ["src/loans/fines.py", "src/members", "src/catalog", "docs"]


@pytest.mark.parametrize(
    "name",
    [
        "2026-03-10-send-notices-by-email",
        "docs/adr/2026-03-10-send-notices-by-email.md",
        "send NOTICES",
    ],
)
def test_show_takes_an_id_a_file_or_words_and_prefers_what_is_in_force(library, name):
    assert "on the first late day" in library.out("show", name)


def test_show_leads_from_a_superseded_record_to_the_one_in_force(library):
    library.run(
        "decide", "Ring members", "--paths", "src", "--body", "B", "--supersedes", "by email"
    )
    assert "Now in force: Ring members" in library.out("show", "by post")


def test_show_lists_the_candidates_when_words_fit_several(library):
    library.run("decide", "Send notices twice", "--paths", "src", "--body", "B")
    assert "fits 2 records" in library.run("show", "send notices", code=1).stderr
    assert "continuity recall" in library.run("show", "walrus", code=1).stderr


def test_decide_shows_the_nearest_decision_in_force(library):
    said = library.out(
        "decide", "Send notices by phone", "--paths", "src/loans", "--body", "-", stdin="B"
    )
    assert "- Send notices by email" in said
    assert "by post" not in said


def test_a_proposed_decision_supersedes_nothing(library):
    library.run(
        "decide", "Ring", "--paths", ".", "--body", "B", "--supersedes", "by email", "--proposed"
    )
    assert "Ring" not in library.out("decisions")
    standings = {it["title"]: it["standing"] for it in library.records("decisions", "--all")}
    assert (standings["Ring"], standings["Send notices by email"]) == ("proposed", "current")


def test_an_amended_decision_is_shown_with_what_amends_it(library):
    library.run("decide", "Not on Sundays", "--paths", "src", "--body", "B", "--amends", "by email")
    assert "- Send notices by email [amended by: Not on Sundays]" in library.out("context")
    assert "Amended by: Not on Sundays" in library.out("show", "by email")


def test_a_first_record_of_each_kind_needs_no_init(tmp_path):
    repo = Repo.create(tmp_path / "new")
    repo.write("a.py", "")
    repo.run("decide", "T", "--paths", "a.py", "--body", "B")
    repo.run("pitfall", "add", "P", "--paths", "a.py")
    repo.run("fact", "add", "--summary", "S", "--paths", "a.py", "--evidence", "E")
    repo.run("handoff", "H")
    repo.run("sync")
    assert repo.problems() == []


def test_show_takes_a_commit_s_id(library):
    assert "Mend the kiosk" in library.out("show", library.commit("Mend the kiosk")[:8])


@pytest.mark.parametrize(
    ("typed", "meant"), [("recal", "recall"), ("search", "recall"), ("facts", "fact")]
)
def test_a_mistyped_command_is_answered_with_the_nearest(library, typed, meant):
    assert f"`continuity {meant}`" in library.run(typed, code=2).stderr


def test_a_path_that_is_not_there_is_mentioned(library):
    assert "no `src/lones`" in library.run("recall", "--path", "src/lones").stderr
    assert library.run("context", "--scope", "src/loans/*.py").stderr == ""


def test_before_init_the_user_is_told_so(repo):
    assert "continuity init" in repo.run("context").stderr
    assert "no memory" in repo.out("check")


def test_superseding_says_which_bans_it_lifts(library):
    words = ["decide", "Ring", "--paths", "src", "--body", "B", "--supersedes", "by email"]
    assert "forbade `import printer`" in library.run(*words).stderr
    assert "forbade" not in library.run(*words, "--forbid", "import printer").stderr
