from tests.e2e.harnesses.driver import Driver
from tests.e2e.script import SUBTASK, TASK, URL, Step

_VARIABLES = {
    "GEMINI_API_KEY": "dummy-key",
    "GOOGLE_GEMINI_BASE_URL": URL,
    "GEMINI_CLI_NO_RELAUNCH": "true",
}
_SETTINGS = {
    "security": {"auth": {"selectedType": "gemini-api-key"}},
    "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
    "privacy": {"usageStatisticsEnabled": False},
    "telemetry": {"enabled": False},
}
_GO_ON_ONCE = (
    """mkdir ~/went-on 2>/dev/null && echo '{"decision": "deny", "reason": "Go on."}' || true"""
)


class Gemini(Driver):
    name = "gemini"
    executable = "@google/gemini-cli/bundle/gemini.js"
    variables = _VARIABLES
    full_context = 700_000

    def configure(self):
        self.sandbox.write(".gemini/settings.json", _SETTINGS)
        self.sandbox.write(".gemini/trustedFolders.json", {str(self.root): "TRUST_FOLDER"})

    def command(self):
        return ["node", self.program, "-m", "gemini-2.5-pro", "--approval-mode", "yolo", "-p", TASK]

    def read(self, file):
        return Step("read_file", {"file_path": str(self.root / file)})

    def create(self, file, line):
        return Step("write_file", {"file_path": file, "content": f"{line}\n"})

    def shell(self, command):
        return Step("run_shell_command", {"command": command})

    def delegate(self):
        return [Step("invoke_agent", {"agent_name": "generalist", "prompt": SUBTASK})]

    def compact(self):
        """It compacts only between turns, so a hook of the user's asks for a second one."""
        hooks = {"AfterAgent": [{"hooks": [{"type": "command", "command": _GO_ON_ONCE}]}]}
        self.sandbox.write(".gemini/settings.json", _SETTINGS | {"hooks": hooks})
        return [Step(tokens=self.full_context)]

    def report(self):
        return [Step("complete_task", {"result": {"response": "Done."}})]
