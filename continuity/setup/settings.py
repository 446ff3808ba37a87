"""Our entries in a harness's settings: finding, adding and removing them."""

import json
import re
import tomllib
from collections.abc import Iterator, Sequence
from typing import Any

import tomlkit

from continuity.errors import FileError
from continuity.harness.wiring import Entry
from continuity.setup import jsonc, pieces
from continuity.setup.draft import Draft

# The keys under which harnesses keep a hook's command.
_COMMAND_KEYS = ("command", "bash")
_CALL = r"continuity(?:\.sh\"?| hook) (\S+ [\w-]+)"
_ABSENT = object()


def read(draft: Draft, file: str, allows_comments: bool) -> Any:
    """A file that does not parse is refused. It is never taken for an empty one."""
    text = draft.read(file) or ""
    try:
        return tomllib.loads(text) if _is_toml(file) else jsonc.parse(text, allows_comments)
    except json.JSONDecodeError as error:
        is_comment = text[error.pos : error.pos + 2] in ("//", "/*") and not allows_comments
        cause = "its harness allows no comments" if is_comment else error.msg
        raise FileError(file, error.lineno, f"it is not valid JSON ({cause}); mend it") from error
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        message = f"it does not parse ({error}); mend it"
        raise FileError(file, int(place[1]) if place else 1, message) from error


def has(settings: Any, entry: Entry) -> bool:
    """Whether an entry is there, perhaps with the user's own timeout, matcher or wrapping."""
    found = value_at(settings, entry.keys)
    if not entry.is_member:
        return found is not _ABSENT
    return any(calls(entry.value) & calls(member) for member in members(settings, entry))


def missing(draft: Draft, entries: Sequence[Entry], allows_comments: bool) -> list[Entry]:
    return [it for it in entries if not has(read(draft, it.file, allows_comments), it)]


def members(settings: Any, entry: Entry) -> list[Any]:
    """The list that an entry belongs in."""
    found = value_at(settings, entry.keys)
    return found if isinstance(found, list) else []


def add(draft: Draft, entries: Sequence[Entry], allows_comments: bool) -> None:
    """An entry that is there stays byte for byte: Codex revokes its approval on any change."""
    for entry in sorted(entries, key=_is_version):
        if not draft.may_edit(entry.file):
            continue
        draft.claim(entry.file)
        if not missing(draft, [entry], allows_comments):
            continue
        if _is_toml(entry.file):
            _add_table(draft, entry)
            continue
        try:
            text = jsonc.insert(draft.read(entry.file), entry.keys, entry.value, entry.is_member)
        except jsonc.ShapeError as error:
            raise FileError(entry.file, 1, f"{error}; mend it") from error
        draft.write(entry.file, text)


def take(draft: Draft, entries: Sequence[Entry]) -> None:
    for file in dict.fromkeys(entry.file for entry in entries):
        if "continuity" not in draft.peek(file) or not draft.may_edit(file):
            continue
        if _is_toml(file):
            pieces.take_block(draft, file)
        else:
            _take_from_json(draft, file, [entry for entry in entries if entry.file == file])


def is_our_handler(handler: Any, entry: Entry) -> bool:
    return isinstance(handler, dict) and any(
        handler.get(key) in tuple(_commands(entry.value)) for key in _COMMAND_KEYS
    )


def handlers(group: Any) -> list[Any]:
    """What a group runs. Some harnesses have no groups, and list handlers directly."""
    inner = group.get("hooks") if isinstance(group, dict) else None
    return inner if isinstance(inner, list) else []


def _take_from_json(draft: Draft, file: str, entries: Sequence[Entry]) -> None:
    keys_before = list(_object(read(draft, file, allows_comments=True)))
    for entry in entries:
        while not _is_version(entry) and (keys := _place(read(draft, file, True), entry)):
            draft.write(file, jsonc.remove(draft.read(file) or "", keys))
    left = read(draft, file, allows_comments=True)
    for entry in filter(_is_version, entries):
        # We add it last, so one that stands before our entries was there already.
        if left == {entry.keys[0]: entry.value} and keys_before[0] != entry.keys[0]:
            draft.write(file, jsonc.remove(draft.read(file) or "", entry.keys))
    if any(has(left, entry) for entry in entries if not _is_version(entry)):
        draft.notes.append(f"Kept a `continuity` entry in {file} that differs from ours.")


def _place(settings: Any, entry: Entry) -> jsonc.Keys:
    """Where an entry is, or only its handler if the user has put their own beside it."""
    if not entry.is_member:
        return entry.keys if value_at(settings, entry.keys) == entry.value else ()
    for at, member in enumerate(members(settings, entry)):
        ours = [is_our_handler(handler, entry) for handler in handlers(member)]
        if is_our_handler(member, entry) or (ours and all(ours)):
            return (*entry.keys, at)
        if any(ours):
            return (*entry.keys, at, "hooks", ours.index(True))
    return ()


def _add_table(draft: Draft, entry: Entry) -> None:
    pieces.put_block(draft, entry.file, tomlkit.dumps(jsonc.nested(entry.keys, entry.value)))
    try:
        tomllib.loads(draft.read(entry.file) or "")
    except tomllib.TOMLDecodeError as error:
        message = f"nothing can be added to `{entry.keys[0]}`; write it as `[{entry.keys[0]}.NAME]`"
        raise FileError(entry.file, 1, message) from error


def _is_version(entry: Entry) -> bool:
    """Not ours to own: a plain value, such as `"version": 1`, that the file's format requires."""
    return not entry.is_member and not isinstance(entry.value, dict)


def _is_toml(file: str) -> bool:
    return file.endswith(".toml")


def value_at(settings: Any, keys: Sequence[str]) -> Any:
    for key in keys:
        settings = _object(settings).get(key, _ABSENT)
    return settings


def _object(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _commands(member: Any) -> Iterator[str]:
    for handler in (member, *handlers(member)):
        found = (_object(handler).get(key) for key in _COMMAND_KEYS)
        yield from (command for command in found if isinstance(command, str))


def calls(member: Any) -> set[str]:
    """The harness and event, such as `codex posttool`, with which a member calls us."""
    return {call for command in _commands(member) for call in re.findall(_CALL, command)}
