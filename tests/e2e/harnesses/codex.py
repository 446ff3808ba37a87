import json
import shlex

import tomlkit

from tests.e2e.harnesses.driver import Driver
from tests.e2e.sandbox import HOME
from tests.e2e.script import SUBTASK, TASK, URL, Step

_VARIABLES = {"MOCK_KEY": "dummy-key"}
_PROVIDER = {
    "name": "mock",
    "base_url": f"{URL}/v1",
    "env_key": "MOCK_KEY",
    "wire_api": "responses",
}
# The server ends with its input, so that is held open until the answer has come.
_ASK = """
{ printf '%s\\n' "$@"; until grep -qs '"id":2' ~/answers; do sleep 0.1; done; } |
    "$0" app-server > ~/answers
"""


class Codex(Driver):
    """Its hooks are approved as a user's would be, by the hashes that Codex itself reports."""

    name = "codex"
    executable = "@openai/codex-linux-x64/vendor/x86_64-unknown-linux-musl/bin/codex"
    variables = _VARIABLES
    summary_cue = "CONTEXT CHECKPOINT COMPACTION"
    full_context = 60_000

    def configure(self):
        self.approve([])
        self.approve(self.hooks())

    def approve(self, hooks):
        config = {
            "model_provider": "mock",
            "approval_policy": "never",
            "check_for_update_on_startup": False,
            "model_auto_compact_token_limit": 50_000,
            "analytics": {"enabled": False},
            "model_providers": {"mock": _PROVIDER},
            "projects": {str(self.root): {"trust_level": "trusted"}},
            "hooks": {"state": {it["key"]: {"trusted_hash": it["currentHash"]} for it in hooks}},
        }
        self.sandbox.write(".codex/config.toml", tomlkit.dumps(config))

    def hooks(self):
        """The project's hooks, as `codex app-server` lists them."""
        client = {"clientInfo": {"name": "test", "version": "1"}}
        questions = [
            {"id": 1, "method": "initialize", "params": client},
            {"method": "initialized"},
            {"id": 2, "method": "hooks/list", "params": {"cwds": [str(self.root)]}},
        ]
        self.sandbox.write("answers", "")
        command = ["sh", "-c", _ASK, self.program, *map(json.dumps, questions)]
        self.sandbox.run(command, self.root, self.variables)
        answers = map(json.loads, self.sandbox.outside(HOME / "answers").read_bytes().splitlines())
        return next(it for it in answers if it.get("id") == 2)["result"]["data"][0]["hooks"]

    def command(self):
        return [self.program, "exec", "--sandbox", "workspace-write", TASK]

    def read(self, file):
        return self.shell(f"sed -n '1,200p' {shlex.quote(str(self.root / file))}")

    def create(self, file, line):
        return _call(
            "apply_patch", f"*** Begin Patch\n*** Add File: {file}\n+{line}\n*** End Patch"
        )

    def shell(self, command):
        return _call("exec_command", {"cmd": command})

    def delegate(self):
        task = {"task_name": "look", "message": SUBTASK, "fork_turns": "none"}
        return [
            Step("spawn_agent", task, "collaboration"),
            Step("wait_agent", {"timeout_ms": 120_000}, "collaboration"),
        ]


def _call(tool, argument):
    """The default model calls its tools from JavaScript."""
    return Step("exec", f"text(await tools.{tool}({json.dumps(argument)}))", "functions")
