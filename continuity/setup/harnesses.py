"""Which harnesses a repository uses, and each one's wiring as it applies there."""

import os
from collections.abc import Sequence

from continuity.harness import registry
from continuity.harness.wiring import Entry, Wiring

ALWAYS = ("claude", "codex")
# Claude Code ignores its shared settings when it is started in a subfolder, but reads these. A
# command that is in both runs once.
_PERSONAL_TWINS = {".claude/settings.json": ".claude/settings.local.json"}
PERSONAL = tuple(_PERSONAL_TWINS.values())


def shown_by(root: str) -> list[str]:
    """The harnesses that the repository shows signs of."""
    return [
        name
        for name in registry.NAMES
        if any(os.path.lexists(os.path.join(root, sign)) for sign in wiring(name).signs)
    ]


def choose(root: str, asked: Sequence[str]) -> dict[str, Wiring]:
    wanted = asked or (*ALWAYS, *shown_by(root))
    return {name: wiring(name) for name in registry.NAMES if name in wanted or "all" in wanted}


def wiring(name: str) -> Wiring:
    return registry.adapter(name).WIRING


def personal_hooks(wiring: Wiring) -> list[Entry]:
    twinned = (entry for entry in wiring.hooks if entry.file in _PERSONAL_TWINS)
    return [entry._replace(file=_PERSONAL_TWINS[entry.file]) for entry in twinned]


def mcp_entries(root: str, wiring: Wiring) -> list[Entry]:
    """In `NAME.jsonc`, where the user keeps that instead of `NAME.json`."""
    return [
        twin if os.path.exists(os.path.join(root, twin.file)) else entry
        for entry, twin in zip(wiring.mcp, commented_twins(wiring), strict=True)
    ]


def commented_twins(wiring: Wiring) -> list[Entry]:
    return [
        entry._replace(file=entry.file.replace("opencode.json", "opencode.jsonc"))
        for entry in wiring.mcp
    ]
