"""The files of a transfer, and its limits. The layout is that of Continuum's export folder."""

MANIFEST = "manifest.json"
PROJECT = "project.json"
EVENTS = "events.jsonl"
SCHEMA_VERSION = "1.0.0"

MAX_SESSIONS = 50_000
MAX_UNPACKED_BYTES = 4 * 1024**3
# An encrypted transfer is opened in memory, so that its plain text never lies on a disk.
MAX_ENCRYPTED_BYTES = 1024**3
# Of one event, and of each file other than the events.
MAX_PIECE_BYTES = 64 * 1024**2

# The keys of `session.json` that travel, by field. The rest describe one machine's copy.
SESSION_KEYS = {
    "provider": "provider",
    "model": "model",
    "title": "title",
    "source_id": "sourceId",
    "status": "status",
    "started_at": "startedAt",
    "closed_at": "closedAt",
}


def session_file(id: str) -> str:
    return f"sessions/{id}.json"
