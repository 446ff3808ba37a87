"""What the drivers share."""

from tests.e2e.sandbox import INSTALLED
from tests.e2e.script import Script


class Driver:
    """A subclass adds `configure` and `command`, and the steps `shell`, `create` and `delegate`."""

    name = ""
    executable = ""
    variables = None
    summary_cue = ""
    # A context of this many tokens makes the CLI compact it.
    full_context = 0

    def __init__(self, sandbox, root):
        self.sandbox, self.root = sandbox, root
        self.program = INSTALLED / "node_modules" / self.executable
        assert self.program.exists(), f"{self.program} is missing. `make e2e` installs it."
        self.configure()

    def run(self, *steps, subagent=(), cwd=".", options=()):
        script = Script(list(steps), list(subagent), self.summary_cue)
        command = [*self.command(), *options]
        return self.sandbox.run(command, self.root / cwd, self.variables, script)

    def report(self):
        """The steps with which a subagent ends."""
        return []
