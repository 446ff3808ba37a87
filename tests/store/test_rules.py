import pytest
from hypothesis import given
from hypothesis import strategies as st

from continuity.store import rules
from tests.hooks import FINES, Session

CURSOR, CLAUDE = ".cursor/rules/a.mdc", ".claude/rules/team/a.md"
COPILOT = ".github/instructions/a.instructions.md"
BODY = "# Style\n\nName things in full.\n"


@pytest.mark.parametrize(
    ("file", "header", "paths"),
    [
        (CURSOR, "description: Rules: all\nglobs: *.ts,src/**/*.tsx", ("**/*.ts", "src/**/*.tsx")),
        (CURSOR, "globs:*.{ts,tsx}\nalwaysApply: false", ("**/*.{ts,tsx}",)),
        (CURSOR, 'globs: ["src/*.py", "!src/gen"]', ("src/*.py",)),
        (CURSOR, 'globs: "*.py", "lib/**"', ("**/*.py", "lib/**")),
        (CURSOR, "globs: [*.py, lib/**]", ("**/*.py", "lib/**")),
        (CURSOR, "Globs:\n  - **/*.py\n  - lib", ("**/*.py", "lib")),
        (CURSOR, "description:\nglobs:\nalwaysApply: true", (".",)),
        (CURSOR, "description: On request\nglobs:", ()),
        ("web/" + CURSOR, "globs: *.ts", ("web/**/*.ts",)),
        (CLAUDE, 'paths:\n- "src/api/**/*.ts"\n- "*.md"', ("src/api/**/*.ts", "*.md")),
        (COPILOT, "applyTo: '**/*.py, docs/**'", ("**/*.py", "docs/**")),
    ],
)
def test_each_form(file, header, paths):
    (rule,), problems = rules.read(file, f"---\n{header}\n---\n{BODY}")
    assert (rule.title, rule.gist, rule.paths) == ("Style", "Name things in full.", paths)
    assert not problems


@pytest.mark.parametrize("header", ["globs: ../up", "globs: [a\nb: {", "just words"])
def test_a_broken_rule_is_a_warning(header):
    records, (problem,) = rules.read(CURSOR, f"---\n{header}\n---\n{BODY}")
    assert not records
    assert not problem.is_error


@given(st.text("-\n:*[]{}'\"&!| globs", max_size=60))
def test_any_header_gives_a_rule_or_a_problem(header):
    assert any(rules.read(CURSOR, f"---\n{header}\n---\n{BODY}"))


def test_a_rule_reaches_only_the_harnesses_that_do_not_load_it(library):
    forms = {
        "cursor": (CURSOR, "globs"),
        "claude": (CLAUDE, "paths"),
        "copilot": (COPILOT, "applyTo"),
    }
    for owner, (file, key) in forms.items():
        library.write(file, f"\ufeff---\r\n{key}: src/**/*.py\r\n---\r\nKept for {owner}.\r\n")
    for harness in (*forms, "codex"):
        text = Session(library, harness).read(FINES)
        assert {it for it in forms if f"Kept for {it}." in text} == forms.keys() - {harness}
    assert len(library.records("recall", "kept", "--kind", "rule")) == 3
