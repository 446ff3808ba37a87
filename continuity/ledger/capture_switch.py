"""The part of capture that runs in a hook: is it on here, and is a follower at work?

It asks git nothing, and imports nothing heavy until it has a follower to start.
"""

import os
import sys
import time
from zlib import crc32

from continuity.store import layout, scratch

_HEARTBEAT_SECONDS = 10


def wake(root: str) -> None:
    """Start a follower for the checkout, if capture is on and none is at work. Never waits."""
    if not os.path.exists(file_for(root)):
        return
    heartbeat = heartbeat_for(root)
    age = time.time() - os.path.getmtime(heartbeat) if os.path.exists(heartbeat) else None
    if age is None or abs(age) > _HEARTBEAT_SECONDS:
        beat(heartbeat)
        _start_follower(root)


def file_for(root: str) -> str:
    """The setting, which lies in the user's own workspace and names the repository."""
    name = f"{crc32(os.fsencode(repository_of(root))):08x}.json"
    return os.path.join(layout.capture_folder(), name)


def repository_of(root: str) -> str:
    """The git folder that a checkout shares with its worktrees."""
    folder = os.path.join(root, ".git")
    if os.path.isfile(folder):
        folder = os.path.join(root, _first_line(folder).removeprefix("gitdir: "))
    if os.path.isfile(shared := os.path.join(folder, "commondir")):
        folder = os.path.join(folder, _first_line(shared))
    return os.path.realpath(folder)


def heartbeat_for(root: str) -> str:
    return os.path.join(scratch.any_folder(root), "capture")


def beat(heartbeat: str) -> None:
    with open(heartbeat, "ab"):
        os.utime(heartbeat)


def _first_line(file: str) -> str:
    with open(file, "rb") as stream:
        return os.fsdecode(stream.readline(8192).rstrip(b"\r\n"))


def _start_follower(root: str) -> None:
    import subprocess

    subprocess.Popen(
        # With -P, no folder named `continuity` can stand in for ours.
        [sys.executable, "-P", "-m", "continuity.ledger.capture", root],
        cwd=os.path.abspath(os.sep),
        env={**os.environ, "CONTINUITY_HOME": layout.workspace_folder()},
        # A harness waits for a hook's pipes to close, and may end its process group.
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=getattr(subprocess, "DETACHED_PROCESS", 0),
    )
