"""The part of capture that every hook runs while it is on: is it on here, and is an import due?

It asks git nothing, and imports nothing heavy until it has work.
"""

import os
import time
from zlib import crc32

from continuity.git import repository
from continuity.store import layout, scratch

# An import reads a transcript whole. Resting keeps its share of a session's time this small.
_REST_PER_SECOND_OF_WORK = 20
# After an import that a hook's time limit cut short.
_LONGEST_REST_SECONDS = 600


def capture_if_due(root: str, is_start: bool) -> None:
    """A session's start does not wait for its turn, since it follows the last one's ending."""
    if not os.path.exists(file_for(root)):
        return
    marker, began = os.path.join(scratch.any_folder(root), "capture-due"), time.time()
    wait = os.path.getmtime(marker) - began if os.path.exists(marker) else 0
    if is_start or not 0 < wait <= _LONGEST_REST_SECONDS:
        _set_time(marker, began + _LONGEST_REST_SECONDS)
        from continuity.ledger import capture

        capture.catch_up(root, wait=False)
        now = time.time()
        _set_time(marker, now + (now - began) * _REST_PER_SECOND_OF_WORK)


def file_for(root: str) -> str:
    """The setting, which lies in the user's own workspace and names the repository."""
    name = f"{crc32(os.fsencode(repository.common_folder(root))):08x}.json"
    return os.path.join(layout.capture_folder(), name)


def _set_time(file: str, moment: float) -> None:
    with open(file, "ab"):
        os.utime(file, (moment, moment))
