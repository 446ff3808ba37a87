"""What the hook entries of all harnesses have in common.

Codex revokes its approval when an entry changes by a byte, so these forms are frozen.
"""

from typing import Any

from continuity.harness.wiring import Entry

SCRIPT = ".agents/hooks/continuity.sh"
COPIES = ((SCRIPT, "hooks/continuity.sh"),)
TIMEOUT_SECONDS = 10
MCP_SERVER = {"command": "continuity", "args": ["mcp"]}


def command(harness: str, event: str) -> str:
    return f'sh "$(git rev-parse --show-toplevel)/{SCRIPT}" {harness} {event} || true'


def member(file: str, trigger: str, value: dict[str, Any], matcher: str = "") -> Entry:
    """Ours among the hooks of `trigger`, the harness's own name for an event."""
    return Entry(file, ("hooks", trigger), ({"matcher": matcher} if matcher else {}) | value, True)


def handler(harness: str, event: str, timeout: int = TIMEOUT_SECONDS) -> dict[str, Any]:
    return {"type": "command", "command": command(harness, event), "timeout": timeout}
