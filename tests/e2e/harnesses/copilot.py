from tests.e2e.harnesses.driver import Driver
from tests.e2e.project import UNLINKED
from tests.e2e.sandbox import INSTALLED
from tests.e2e.script import SUBTASK, TASK, URL, Step

_VARIABLES = {
    "COPILOT_OFFLINE": "true",
    "COPILOT_AUTO_UPDATE": "false",
    "COPILOT_PROVIDER_BASE_URL": f"{URL}/v1",
    "COPILOT_PROVIDER_API_KEY": "dummy-key",
    "COPILOT_MODEL": "mock-model",
    # It unpacks itself there, which is too slow to repeat for each test.
    "XDG_CACHE_HOME": str(INSTALLED / "cache"),
}


class Copilot(Driver):
    name = "copilot"
    executable = "@github/copilot-linux-x64/copilot"
    variables = _VARIABLES
    summary_cue = "create a detailed summary"
    full_context = 127_000

    def configure(self):
        self.sandbox.write(".copilot/config.json", {"trustedFolders": [str(self.root)]})

    def command(self):
        return [self.program, "--allow-all-tools", "-p", TASK]

    def read(self, file):
        return Step("view", {"path": str(self.root / file)})

    def create(self, file, line):
        return Step("create", {"path": str(self.root / file), "file_text": f"{line}\n"})

    def shell(self, command):
        return Step("bash", {"command": command, "description": "Run it"})

    def delegate(self):
        task = {"agent_type": "general-purpose", "name": "look", "description": "Look"}
        return [Step("task", task | {"prompt": SUBTASK, "mode": "sync"})]

    def compact(self):
        """It compacts in the background, while the agent goes on."""
        log = "~/.copilot/session-state/*/events.jsonl"
        wait = f"until grep -q 'session[.]compaction_complete' {log}; do sleep 0.2; done"
        return [*super().compact(), self.read(UNLINKED), self.shell(wait)]
