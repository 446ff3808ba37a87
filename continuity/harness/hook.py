"""`continuity hook HARNESS EVENT`: a payload on stdin, and at most one JSON object on stdout."""

import gc
import sys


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
    harnesses = "|".join(registry.NAMES)
    print(f"Usage: continuity hook {harnesses} session-start|posttool < PAYLOAD", file=sys.stderr)
