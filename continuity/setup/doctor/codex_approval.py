"""Whether the user's approval of our Codex hooks still holds. Their config is only read.

Codex keeps a hash of each approved hook under its file and position, and skips any other silently.
"""

import hashlib
import json
import os
import re
import tomllib
from collections.abc import Iterator
from typing import Any

from continuity.setup import checkouts, harnesses, settings
from continuity.setup.doctor.finding import Finding
from continuity.setup.draft import Draft
from continuity.text import a_few

_DEFAULT_TIMEOUT = 600


def examine(root: str) -> Finding:
    wiring, checkout = harnesses.wiring("codex"), checkouts.main(root)
    if settings.missing(Draft(checkout), wiring.hooks, allows_comments=False):
        message = f"Codex reads the hooks of the main checkout, {checkout}, which lacks ours"
        return Finding.failure("approval", message, "Merge this branch, or run `init` there too.")
    place = os.path.join(os.environ.get("CODEX_HOME") or "~/.codex", "config.toml")
    try:
        config = _read(os.path.expanduser(place))
    except (OSError, ValueError, RecursionError) as error:
        return Finding.failure("approval", f"cannot read {place}: {error}", "Mend that file.")
    standings = dict(_standings(checkout, settings.value_at(config, ("hooks", "state"))))
    is_trusted = any(
        settings.value_at(config, ("projects", folder, "trust_level")) == "trusted"
        for folder in (root, checkout)
    )
    # Someone who has never run Codex here has nothing to mend.
    if not is_trusted and set(standings.values()) == {"not approved"}:
        return Finding.warning("approval", "the hooks are not approved yet", wiring.approval)
    faults = [f"{event} is {it}" for event, it in standings.items() if it != "approved"]
    if faults or not is_trusted:
        message = a_few(faults) or "the folder is not trusted"
        return Finding.failure("approval", message, wiring.approval)
    return Finding.ok("approval", "every hook is approved")


def _read(place: str) -> dict[str, Any]:
    try:
        with open(place, encoding="utf-8-sig") as stream:
            return tomllib.loads(stream.read())
    except FileNotFoundError:
        return {}


def _standings(checkout: str, approvals: Any) -> Iterator[tuple[str, str]]:
    draft = Draft(checkout)
    for entry in harnesses.wiring("codex").hooks:
        file = os.path.normpath(os.path.join(checkout, entry.file))
        event = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", entry.keys[-1]).lower()
        for at, group in enumerate(
            settings.members(settings.read(draft, entry.file, False), entry)
        ):
            for inner, handler in enumerate(settings.handlers(group)):
                if settings.calls(handler) & settings.calls(entry.value):
                    state = settings.value_at(approvals, (f"{file}:{event}:{at}:{inner}",))
                    yield entry.keys[-1], _standing(state, _hash(event, group, handler))


def _standing(state: Any, current_hash: str) -> str:
    if not isinstance(state, dict) or "trusted_hash" not in state:
        return "not approved"
    if state.get("enabled") is False:
        return "switched off"
    return "approved" if state["trusted_hash"] == current_hash else "changed since its approval"


def _hash(event: str, group: dict[str, Any], handler: dict[str, Any]) -> str:
    on_windows = handler.get("commandWindows") if os.name == "nt" else None
    effective = {
        "type": "command",
        "command": on_windows or handler.get("command"),
        "timeout": handler.get("timeout", _DEFAULT_TIMEOUT),
        "async": handler.get("async", False),
    }
    effective |= {
        k: handler[k] for k in ("statusMessage", "additionalContextLimit") if k in handler
    }
    matcher = {"matcher": group["matcher"]} if group.get("matcher") is not None else {}
    identity = {"event_name": event, "hooks": [effective], **matcher}
    spelled = json.dumps(identity, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return "sha256:" + hashlib.sha256(spelled.encode(errors="replace")).hexdigest()
