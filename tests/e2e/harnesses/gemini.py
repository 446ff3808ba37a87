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

    def report(self):
        return [Step("complete_task", {"result": {"response": "Done."}})]
