from tests.e2e.harnesses.driver import Driver
from tests.e2e.script import SUBTASK, TASK, URL, Step

_VARIABLES = {
    "ANTHROPIC_BASE_URL": URL,
    "ANTHROPIC_API_KEY": "dummy-key",
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    "DISABLE_AUTOUPDATER": "1",
    "DISABLE_TELEMETRY": "1",
}


class Claude(Driver):
    name = "claude"
    executable = "@anthropic-ai/claude-code-linux-x64/claude"
    variables = _VARIABLES
    summary_cue = "create a detailed summary"
    full_context = 150_000

    def configure(self):
        allowed = ["Bash", "Read", "Write", "Agent", "mcp__continuity"]
        self.sandbox.write(".claude/settings.json", {"permissions": {"allow": allowed}})

    def command(self):
        mode = ["--permission-mode", "acceptEdits"]
        return [self.program, "-p", TASK, *mode, "--autocompact", "100000"]

    def read(self, file):
        return Step("Read", {"file_path": str(self.root / file)})

    def create(self, file, line):
        return Step("Write", {"file_path": str(self.root / file), "content": f"{line}\n"})

    def shell(self, command):
        return Step("Bash", {"command": command})

    def delegate(self):
        task = {"description": "Look", "prompt": SUBTASK, "subagent_type": "general-purpose"}
        return [Step("Agent", task | {"run_in_background": False})]
