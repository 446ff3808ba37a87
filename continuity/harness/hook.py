"""`continuity hook HARNESS EVENT`: a payload on stdin, and at most one JSON object on stdout."""

import gc
import sys

_USAGE = """\
Usage: continuity hook {} EVENT < PAYLOAD

  Answer a harness's hook. EVENT is session-start, subagent-start, prompt, posttool,
  tool-failure or compact.

  Example:
    echo '{{"source": "startup"}}' | continuity hook claude session-start"""


def run(arguments: list[str]) -> None:
    """Whatever happens, the process exits 0."""
    # Before the imports, which are most of the cost. The process is too short to need collecting.
    gc.disable()
    from continuity.harness import call, registry

    repo = ""
    if "--repo" in arguments[:-1]:
        at = arguments.index("--repo")
        repo, arguments = arguments[at + 1], arguments[:at] + arguments[at + 2 :]
    if len(arguments) == 2 and arguments[0] in registry.NAMES:
        call.Call(arguments[0], arguments[1], repo).run()
    print(_USAGE.format("|".join(registry.NAMES)), file=sys.stderr)
