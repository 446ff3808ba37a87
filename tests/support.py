"""Real git repositories, and the real command run in them."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PROJECT = Path(__file__).parent.parent
SHARED = PROJECT.parent / "shared"
FIXTURES = PROJECT / "tests" / "fixtures"
PROGRAM = shutil.which("continuity", path=Path(sys.executable).parent)


def shared(name):
    """Third-party data beside the checkout. A test that asks for it skips where it is absent."""
    if not (SHARED / name).exists():
        pytest.skip(f"../shared/{name} is absent")
    return SHARED / name


def run(*arguments, cwd, code=0, stdin="", env=None):
    """Run `continuity`, and hold it to its exit code and to having no traceback."""
    done = subprocess.run(
        [PROGRAM, *map(str, arguments)],
        cwd=cwd,
        input=stdin if isinstance(stdin, bytes) else stdin.encode(),
        capture_output=True,
        env=env,
        timeout=300,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr, done.stderr
    assert code is None or done.returncode == code, done.stdout + done.stderr
    return done


class Repo:
    def __init__(self, path):
        self.path = Path(path)

    @classmethod
    def create(cls, path, files_from=None):
        repo = cls(path)
        repo.path.mkdir(parents=True, exist_ok=True)
        repo.git("init", "--quiet", "--initial-branch=main")
        if files_from:
            # File by file, since the source may be read-only.
            for file in Path(files_from).rglob("*"):
                if file.is_file():
                    repo.write(file.relative_to(files_from), file.read_bytes())
            repo.commit("Start")
        return repo

    def clone(self, path, *options):
        self.git("clone", "--quiet", *options, self.path.as_uri(), path)
        return Repo(path)

    def git(self, *arguments, check=True):
        done = subprocess.run(
            ["git", *map(str, arguments)], cwd=self.path, capture_output=True, encoding="utf-8"
        )
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done.stdout.strip()

    def commit(self, message="Change"):
        self.git("add", "--all")
        self.git("commit", "--quiet", "--allow-empty", "--message", message)
        return self.git("rev-parse", "HEAD")

    def write(self, file, content):
        place = self.path / file
        place.parent.mkdir(parents=True, exist_ok=True)
        place.write_bytes(content if isinstance(content, bytes) else content.encode())
        return place

    def read(self, file):
        return (self.path / file).read_bytes().decode()

    def edit(self, file, old, new):
        text = self.read(file)
        assert old in text
        self.write(file, text.replace(old, new))

    def run(self, *arguments, cwd=".", **options):
        return run(*arguments, cwd=self.path / cwd, **options)

    def out(self, *arguments, **options):
        return self.run(*arguments, **options).stdout

    def json(self, *arguments, **options):
        return json.loads(self.out(*arguments, "--json", **options))

    def records(self, *arguments):
        return self.json(*arguments)["records"]

    def problems(self, *options):
        return self.json("check", *options, code=None)["problems"]
