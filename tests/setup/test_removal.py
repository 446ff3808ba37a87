import json

import pytest

from continuity.harness.entries import SCRIPT
from tests.setup.snapshots import MEMORY, snapshot

SKILL = ".agents/skills/record-decisions/SKILL.md"
EVERYTHING = ("init", "--harness", "all", "--mcp", "--git-hook")
FOREIGN = {"deny": ["rm"], "hooks": {"PostToolUse": [{"hooks": [{"command": "lint"}]}]}}
ORIGINALS = {
    "nothing": {},
    "foreign": {
        ".claude/settings.json": json.dumps(FOREIGN, indent="\t"),
        ".claude/settings.local.json": json.dumps(FOREIGN, separators=(",", ":")),
        ".gemini/settings.json": '\ufeff{\r\n  "a": 1 // mine\r\n}\r\n',
        ".cursor/hooks.json": '{"version": 1}',
        ".codex/config.toml": 'model = "x" # mine',
        "opencode.jsonc": '{\n  "mcp": {},\n}\n',
        "AGENTS.md": "\ufeffMine\r\nalone",
        "CLAUDE.md": "Mine\n\n\n",
        SKILL: "My own skill\n",
    },
    "empty": {
        ".claude/settings.json": "{}\n",
        ".codex/hooks.json": '{\n  "hooks": {}\n}\n',
        ".gemini/settings.json": '{"hooks": {"AfterTool": []}}',
        ".cursor/hooks.json": "{}",
        ".mcp.json": "",
        "AGENTS.md": "",
    },
}


@pytest.mark.parametrize("files", ORIGINALS.values(), ids=ORIGINALS)
def test_init_init_uninstall_gives_the_original_bytes(repo, files):
    for file, text in files.items():
        repo.write(file, text)
    before = snapshot(repo)
    repo.run(*EVERYTHING)
    assert repo.json(*EVERYTHING)["changes"] == []
    repo.run("uninstall")
    assert snapshot(repo, without=MEMORY) == before
    assert not (repo.path / ".github").exists()
    assert not (repo.path / ".continuity_cache").exists()


def test_another_clone_can_uninstall_and_no_memory_goes(library, tmp_path):
    for file, text in ORIGINALS["empty"].items():
        library.write(file, text)
    start = library.commit()
    library.run(*EVERYTHING)
    library.commit()
    clone = library.clone(tmp_path / "clone")
    assert "would change" in clone.out("uninstall", "--dry-run")
    assert clone.git("status", "--porcelain") == ""
    clone.run("uninstall")
    left = ["A\tPROJECT_STATE.d/README.md", "A\tdocs/adr/README.md", "A\tdocs/adr/template.md"]
    assert clone.git("diff", "--name-status", start).split("\n") == left
    assert clone.out("uninstall") == "Nothing to remove.\n"


def test_later_edits_are_kept(repo):
    repo.run("init")
    settings = json.loads(repo.read(".claude/settings.json")) | {"model": "large"}
    settings["hooks"]["SessionStart"][0]["hooks"].append({"command": "greet"})
    settings["hooks"]["PostToolUse"][0]["hooks"][0]["timeout"] = 5
    repo.write(".claude/settings.json", json.dumps(settings, indent=4))
    repo.write("CLAUDE.md", "Above\n\n" + repo.read("CLAUDE.md") + "\nBelow\n")
    repo.edit("AGENTS.md", "Never contradict", "Seldom contradict")
    repo.edit(SKILL, "# Record decisions", "# Our way")

    notes = repo.json("uninstall")["notes"]
    assert json.loads(repo.read(".claude/settings.json")) == {
        "hooks": {"SessionStart": [{"hooks": [{"command": "greet"}]}]},
        "model": "large",
    }
    assert repo.read("CLAUDE.md") == "Above\n\nBelow\n"
    assert "Seldom" in repo.read("AGENTS.md")
    assert "# Our way" in repo.read(SKILL)
    assert len(notes) == 2
    assert not (repo.path / SCRIPT).exists()


@pytest.mark.parametrize(
    ("link", "target"), [("CLAUDE.md", "AGENTS.md"), ("AGENTS.md", "CLAUDE.md")]
)
def test_linked_instruction_files_and_skill_folders_take_our_text_once(repo, link, target):
    repo.write(target, "Mine\n")
    repo.write(".agents/skills/mine/SKILL.md", "Mine\n")
    (repo.path / link).symlink_to(target)
    (repo.path / ".claude").mkdir()
    (repo.path / ".claude" / "skills").symlink_to("../.agents/skills")
    before = snapshot(repo)
    repo.run("init")
    assert repo.read(link).count("continuity:begin") == 1
    assert "Never contradict" in repo.read(link)
    assert "@AGENTS.md" not in repo.read(link)
    repo.run("uninstall")
    assert snapshot(repo, without=MEMORY) == before


def test_broken_settings_stop_it_only_if_they_hold_our_entries(repo):
    repo.run("init")
    repo.write(".gemini/settings.json", "{")
    repo.write(".codex/hooks.json", repo.read(".codex/hooks.json") + "}")
    before = snapshot(repo)
    assert ".codex/hooks.json" in repo.run("uninstall", code=1).stderr
    assert snapshot(repo) == before
    repo.write(".codex/hooks.json", "{")
    repo.run("uninstall")


def test_one_worktree_does_not_unhide_the_files_of_another(repo, tmp_path):
    repo.commit()
    repo.git("worktree", "add", tmp_path / "other")
    repo.run("init", "--local")
    repo.run("init", "--local", "--repo", tmp_path / "other")
    repo.run("uninstall", "--repo", tmp_path / "other")
    assert repo.git("status", "--porcelain") == ""
