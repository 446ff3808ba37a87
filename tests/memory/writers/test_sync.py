import pytest

STATE = "PROJECT_STATE.md"
FINES = "src/loans/fines.py"


def changes(repo):
    return {it["file"]: it["change"] for it in repo.json("reconcile")["changes"]}


@pytest.mark.parametrize("branch", ["main", "feature"])
def test_sync_then_a_commit_of_everything_is_fresh_in_any_clone(library, tmp_path, branch):
    library.git("checkout", "-B", branch)
    library.edit(FINES, "10", "20")
    library.write('src/né "w".py', "new\n")
    (library.path / "src/link").symlink_to("loans")
    library.git("rm", "--cached", "src/catalog/covers.py")
    library.write(".gitignore", "covers.py\n")
    library.write("src/catalog/kept.py", "")
    library.run("sync")
    library.run("check", "--fresh")
    library.commit()
    library.clone(tmp_path / "clone", "-c", "core.autocrlf=true").run("check", "--fresh")
    library.run("sync")
    assert library.git("status", "--porcelain") == ""


def test_memory_and_adapter_files_do_not_age_the_index(library):
    library.run("sync")
    library.run("decide", "Open on Sundays", "--paths", ".", "--body", "We do.")
    library.write("AGENTS.md", "x")
    library.write(".claude/settings.json", "{}")
    library.run("check", "--fresh")
    library.write(".github/workflows/ci.yml", "x")
    assert "stale" in library.out("check", "--fresh", code=1)
    library.run("check")


def test_reconcile_lists_what_changed_since_the_sync_and_no_more(library):
    library.write("before.py", "uncommitted at the sync")
    library.run("sync")
    library.write("src/members/cards.py", "")
    assert changes(library) == {"src/members/cards.py": "changed"}
    library.commit()
    (library.path / FINES).unlink()
    library.write("after.py", "")
    expected = {"after.py": "added", FINES: "deleted", "src/members/cards.py": "changed"}
    assert changes(library) == expected
    assert [it["id"] for it in library.records("reconcile")] == ["F-001"]
    assert "3 files changed" in library.out("context")


def test_after_a_squash_changes_count_from_the_commit_that_added_the_stamp(library, tmp_path):
    library.git("checkout", "-b", "feature")
    library.write("a.py", "")
    library.commit()
    library.run("sync")
    library.commit()
    library.git("checkout", "main")
    library.write("b.py", "")
    library.commit()
    library.git("merge", "--squash", "feature")
    library.commit()
    library.git("branch", "-D", "feature")
    library.write("c.py", "")
    library.commit()
    assert changes(library) == changes(library.clone(tmp_path / "clone")) == {"c.py": "added"}


def test_sync_works_before_the_first_commit(repo):
    repo.write("a.py", "")
    repo.run("sync")
    assert "head: unborn" in repo.read(STATE)
    repo.commit()
    repo.run("check", "--fresh")


@pytest.mark.parametrize("branch", ["main", "feature"])
@pytest.mark.parametrize("is_committed", [False, True])
def test_a_rename_is_offered_and_then_written(library, branch, is_committed):
    library.run("fact", "add", "--summary", "S", "--paths", f"{FINES}#fine", "--evidence", "E")
    library.commit()
    library.git("checkout", "-B", branch)
    (library.path / "src/loans").rename(library.path / "src/lending")
    if is_committed:
        library.commit()
    status = library.git("status", "--porcelain")
    assert "Moved: src/loans -> src/lending" in library.out("reconcile")
    assert library.git("status", "--porcelain") == status
    library.run("sync")
    found = library.records("recall", "--path", "src/lending/fines.py")
    standings = {it["kind"]: it["standing"] for it in found if it["kind"] != "commit"}
    assert standings == dict.fromkeys(["decision", "pitfall", "code_map"], "current") | {
        "fact": "fresh"
    }
    assert library.problems() == []
    assert bool(library.git("diff", "--", STATE, "docs")) == (branch == "main")


def test_a_file_is_followed_through_two_moves_and_a_rewrite(library):
    library.git("mv", FINES, "src/loans/a.py")
    library.commit()
    library.write("src/loans/a.py", "something = 'else entirely'\n")
    library.commit()
    library.git("mv", "src/loans/a.py", "src/loans/b.py")
    assert f"Moved: {FINES} -> src/loans/b.py" in library.out("reconcile")


def test_a_deleted_path_is_reported_and_never_dropped(library):
    (library.path / FINES).unlink()
    assert f"Deleted or missing: {FINES}" in library.out("sync")
    assert f"`{FINES}`" in library.read(STATE)
    assert f"`{FINES}` matches no file" in library.out("check")


def test_files_under_a_replaced_decision_are_listed_until_they_change(library):
    library.write("src/members/names.py", "")
    library.run("decide", "Keep names", "--paths", "src/members", "--body", "B")
    library.commit()
    library.run(
        "decide", "Drop names", "--paths", "src", "--body", "B", "--supersedes", "Keep names"
    )
    library.write("src/members/names.py", "dropped")
    library.commit()
    leftovers = {it["decision"]: it["files"] for it in library.json("reconcile")["leftovers"]}
    assert [files for file, files in leftovers.items() if "names" in file] == [
        ["src/members/cards.py"]
    ]


def test_near_the_budget_sync_says_what_to_retire_and_past_it_check_fails(library):
    library.run("pitfall", "add", "long " * 20_000, "--paths", "src")
    longest = library.records("brief")[-2]["id"]
    assert f"Longest entries: {longest}" in library.out("sync")
    assert "over the budget" in library.out("check", "--budget", 100_000, code=1)
    library.run("retire", longest, "--reason", "Too long.")
    library.run("check", "--budget", 100_000)


@pytest.mark.parametrize("branch", ["main", "feature"])
@pytest.mark.parametrize("name", ["F-001", "calendar days", "check digit", "borrowing history"])
def test_a_retired_record_leaves_the_packet_and_stays_findable(library, branch, name):
    library.git("checkout", "-B", branch)
    (record,) = library.records("show", name)
    library.run("retire", name, "--reason", "It no longer | holds.")
    assert record["title"] not in library.out("context") + library.out("brief")
    found = library.records("recall", record["title"])
    assert [it["standing"] for it in found if it["id"] == record["id"]] == ["retired"]
    assert "It no longer | holds." in library.out("show", record["id"])
    library.run("check")


@pytest.mark.parametrize("branch", ["main", "feature"])
def test_a_replaced_handoff_stays_findable(library, branch):
    library.git("checkout", "-B", branch)
    library.run("handoff", "About walruses.")
    library.run("handoff", stdin="About penguins.")
    assert "walruses" not in library.out("context")
    assert [it["standing"] for it in library.records("recall", "walruses")] == ["superseded"]


def test_a_sync_does_not_make_a_handoff_typed_long_ago_look_new(library, monkeypatch):
    library.edit(STATE, "a third renewal", "a fourth renewal")
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2026-05-05T12:00:00Z")
    library.git("commit", "--all", "--amend", "--no-edit")
    library.commit()
    library.run("sync")
    assert "## Handoff (main, 2026-05-05, 1 commit ago)" in library.out("context")
