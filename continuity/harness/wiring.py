"""How a harness is connected to a repository. Each adapter describes it, and `init` applies it."""

from typing import Any, NamedTuple


class Entry(NamedTuple):
    """One value that belongs in a JSON or TOML settings file."""

    file: str
    keys: tuple[str, ...]
    value: Any
    # Whether `keys` lead to a list, of which ours is the last member.
    is_member: bool = False


class Wiring(NamedTuple):
    label: str
    # Files or folders whose presence shows that the repository uses this harness.
    signs: tuple[str, ...]
    hooks: tuple[Entry, ...]
    mcp: tuple[Entry, ...]
    # The instruction file that it reads, and the folder in which it looks for skills.
    instructions: str
    skills: str
    # What the user must do before the hooks run.
    approval: str
    # Files of `hooks/` to copy, by their place in the repository.
    copies: tuple[tuple[str, str], ...] = ()
    allows_comments: bool = False
