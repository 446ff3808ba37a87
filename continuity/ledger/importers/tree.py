"""Chats in which an edit or a retry starts a branch. Only the last one open was the chat."""

from collections.abc import Mapping
from typing import Any


def branch(parents: Mapping[Any, Any], leaf: Any) -> list[Any]:
    """From the root to `leaf`, stopping at a cycle or a parent that is missing."""
    walked: dict[Any, None] = {}
    while leaf in parents and leaf not in walked:
        walked[leaf] = None
        leaf = parents[leaf]
    return list(reversed(walked))


def newest_leaf(parents: Mapping[Any, Any], times: Mapping[Any, str]) -> Any:
    """Of leaves with equal times, the last in the file."""
    inner = set(parents.values())
    leaves = [node for node in parents if node not in inner] or list(parents)
    return max(reversed(leaves), key=times.__getitem__, default=None)
