"""Which tools a server offers."""

from continuity.server import reading, sessions
from continuity.server.jarvis import tools as jarvis
from continuity.server.settings import Settings
from continuity.server.tool import Tool


def offered(settings: Settings) -> dict[str, Tool]:
    """The write tools are offered also when they are off, so that a refusal can say why."""
    private = [sessions.TOOL] if settings.ledger else []
    return {tool.name: tool for tool in (*reading.TOOLS, *jarvis.TOOLS, *private)}
