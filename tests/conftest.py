import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.support import FIXTURES, PROGRAM, Repo

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def real_home():
    return os.path.expanduser("~")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test sees the real home folder, git settings or harness."""
    folder = tmp_path_factory.mktemp("home")
    (folder / ".gitconfig").write_text(
        "[user]\nname = tester\nemail = tester@example.com\n[gc]\nauto = 0\n"
    )
    for name in list(os.environ):
        if name.startswith(("GIT_", "CONTINUITY_", "CLAUDE", "CODEX_", "JARVIS_", "EMR_", "XDG_")):
            monkeypatch.delenv(name)
    # Or the command would compile its source at every start.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("PATH", str(Path(PROGRAM).parent), prepend=os.pathsep)
    return folder


@pytest.fixture
def repo(tmp_path):
    """A repository with no commit."""
    return Repo.create(tmp_path / "repo")


@pytest.fixture
def library(tmp_path):
    """A small committed project with a record of each kind: `fixtures/library`."""
    return Repo.create(tmp_path / "library", FIXTURES / "library")
