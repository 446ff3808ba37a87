"""One row of a Jarvis store, of today's form or the legacy one, as a claim."""

import hashlib
import json
from typing import Any

from continuity.store import secrets
from continuity.store.claims import values
from continuity.store.claims.claim import FIELDS, TYPES, Claim, is_id

_TRUSTED = ("canonical", "stable_user")


def to_claim(row: Any) -> tuple[Claim, list[str]]:
    """The claim, and what its reader should know about how it was made."""
    left = dict(row) if isinstance(row, dict) else {"row": row}
    notes: list[str] = []
    fields = _take_fields(left, notes)
    if isinstance(left.get("content"), str) and left["content"].strip():
        content = left.pop("content")
    else:
        content, fields["status"] = "(A row of a Jarvis store that had no text.)", "archived"
        notes.append("it has no text, so it is archived")
    claim = Claim(content, **_legacy_defaults(left, fields) | fields)
    claim = _checked(claim, left, notes)
    if secrets.REDACTED in json.dumps(row):
        notes.append("a secret in it was left out")
    if isinstance(left.get("id"), str) and is_id(left["id"]):
        claim = claim._replace(id=left.pop("id"))
    claim = claim._replace(id=claim.id or _derived_id(left.get("id") or row))
    targets = tuple(it if is_id(it) else _derived_id(it) for it in claim.supersedes)
    return claim._replace(supersedes=targets, other={"imported": left} if left else {}), notes


def renamed(claim: Claim, seed: Any) -> Claim:
    kept = {"id": claim.id, **claim.other.get("imported", {})}
    return claim._replace(id=_derived_id(seed), other={"imported": kept})


def _derived_id(seed: Any) -> str:
    """The same on every run, so that a second import finds the first."""
    return "mem-" + hashlib.sha256(json.dumps(seed, sort_keys=True).encode()).hexdigest()[:12]


def _take_fields(left: dict[str, Any], notes: list[str]) -> dict[str, Any]:
    """Move the fields that we can read out of `left`."""
    fields = {}
    for name in FIELDS:
        if left.get(name) in (None, ""):
            left.pop(name, None)
            continue
        try:
            fields[name] = values.READERS[name](left[name])
        except ValueError:
            notes.append(f"its `{name}` is not valid, and is kept under `imported`")
            continue
        if name != "evidence" or not _has_more_keys(left[name]):
            del left[name]
    return fields


def _has_more_keys(evidence: Any) -> bool:
    items = evidence if isinstance(evidence, list) else [evidence]
    return any(isinstance(it, dict) and it.keys() - {"kind", "ref", "note"} for it in items)


def _legacy_defaults(row: dict[str, Any], fields: dict[str, Any]) -> dict[str, Any]:
    """What Jarvis's own migration gives to a field that is missing."""
    is_trusted = row.get("truth_status") in _TRUSTED
    status = "verified" if is_trusted else "draft"
    sessions = [tag for tag in fields.get("tags", ()) if tag.startswith("sess")]
    time = fields.get("created_at") or fields.get("updated_at") or values.now()
    return {
        "source_agent": "legacy-migration",
        "session_id": sessions[0] if sessions else "legacy-unknown-session",
        "type": row["category"] if row.get("category") in TYPES else "fact",
        "confidence": 0.8 if is_trusted else 0.4,
        "status": "archived" if row.get("state_class") == "archived" else status,
        "created_at": time,
        "updated_at": time,
    }


def _checked(claim: Claim, left: dict[str, Any], notes: list[str]) -> Claim:
    """Jarvis never checked its hashes, so a row may have been edited behind its back."""
    if left.get("content_sha256") in (None, "", claim.content_sha256):
        left.pop("content_sha256", None)
        return claim
    left["status"] = claim.status
    notes.append("its text does not match its hash, so it is not verified")
    return claim.unverified()
