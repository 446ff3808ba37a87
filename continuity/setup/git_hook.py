"""The pre-commit hook. It goes where git already looks, and an existing one keeps running.

Our lines are inserted into a shell script, which so keeps its name and its folder. Any other hook
is renamed within its folder, and called by a script of ours.
"""

import os
import re

from continuity import assets, paths
from continuity.errors import ContinuityError, FileError
from continuity.git import process, repository
from continuity.setup import marks, pieces
from continuity.setup.draft import Draft
from continuity.store import files

_SET_ASIDE = ".before-continuity"
_CALL_SET_ASIDE = f'if [ -x "$0{_SET_ASIDE}" ]; then "$0{_SET_ASIDE}" "$@" || exit; fi\n'
# The blank line tells a script that we made from one into which we inserted our lines.
_OUR_HEAD = "#!/bin/sh\n\n"
_ASKS_OWN_NAME = rb"(?i)basename[ (]+[\"']?(?:\$\{?0|__file__|sys\.argv|process\.argv)|\$\{0##"
_SHELL = r"#![^\n]*\b(?:ba|da|k|z|a)?sh\b[^\n]*\n"
_BY_HAND = "add `continuity check --staged` to it by hand, and leave out --git-hook"
# Husky writes this folder anew at each install, and runs the scripts of the folder above with sh.
_HUSKY = os.path.join(".husky", "_")


def is_installed(root: str) -> bool:
    return b"# continuity:begin" in _content(place(root))


def put(draft: Draft) -> None:
    hook = place(draft.root)
    _expect_own_folder(draft.root, hook)
    aside = hook + _SET_ASIDE
    if not draft.may_edit(hook):
        draft.notes.append(f"No git hook was added: {draft.name(hook)} is tracked.")
    elif is_installed(draft.root):
        pieces.put_block(draft, hook, _body(os.path.lexists(aside)))
    elif not os.path.lexists(hook):
        draft.write(hook, f"{_OUR_HEAD}{marks.block(hook, _body(False))}\n", is_program=True)
        draft.claim(hook)
    elif (at := _insertion_point(draft, hook)) is not None:
        text = draft.read(hook) or ""
        draft.write(hook, f"{text[:at]}{marks.block(hook, _body(False))}\n{text[at:]}")
        draft.claim(hook)
    elif os.path.lexists(aside) or re.search(_ASKS_OWN_NAME, _content(hook)):
        raise ContinuityError(f"{hook} may stop working if it is renamed; {_BY_HAND}.")
    else:
        draft.move(hook, aside)
        draft.replace_unread(hook, f"{_OUR_HEAD}{marks.block(hook, _body(True))}\n")


def take(draft: Draft) -> None:
    if not is_installed(draft.root) or not draft.may_edit(hook := place(draft.root)):
        return
    text, aside = draft.read(hook) or "", hook + _SET_ASIDE
    if not (found := marks.find_block(text)):
        return
    rest = text[: found.start] + text[found.end :].removeprefix("\r").removeprefix("\n")
    is_all_ours = rest.replace("\r", "") == _OUR_HEAD and text[: found.start] == rest
    if found.is_edited or (os.path.lexists(aside) and not is_all_ours):
        draft.notes.append(f"Kept our lines in {draft.name(hook)}, which has been edited.")
        return
    draft.write(hook, None if is_all_ours else rest)
    if os.path.lexists(aside):
        draft.move(aside, hook)


def place(root: str) -> str:
    folder = os.path.normpath(repository.git_path(root, "hooks"))
    return os.path.join(
        os.path.dirname(folder) if folder.endswith(_HUSKY) else folder, "pre-commit"
    )


def will_run(hook: str) -> bool:
    return os.path.basename(os.path.dirname(hook)) == ".husky" or os.access(hook, os.X_OK)


def _body(calls_set_aside: bool) -> str:
    return assets.text("templates/pre-commit.sh") + (_CALL_SET_ASIDE if calls_set_aside else "")


def _insertion_point(draft: Draft, hook: str) -> int | None:
    """Where our lines go in a shell script that git runs, or None for any other hook."""
    try:
        text = None if os.path.islink(hook) else draft.read(hook)
    except FileError:
        return None  # a compiled program
    if text is None or not will_run(hook):
        return None
    if shebang := re.match(_SHELL, text):
        return shebang.end()
    return None if text.startswith("#!") else 0


def _expect_own_folder(root: str, hook: str) -> None:
    folder = os.path.dirname(hook)
    if os.path.exists(folder) and not os.path.isdir(folder):
        raise ContinuityError(
            "core.hooksPath switches hooks off; unset it, or leave out --git-hook."
        )
    if paths.relative(root, folder) is not None:
        return
    if folder.startswith(os.path.join(root, "")) and f"{os.sep}.git{os.sep}" not in hook:
        files.inside(root, os.path.relpath(folder, root))  # refuses a link that came with the clone
    scope = process.ask(root, "config", "--show-scope", "--get", "core.hooksPath")
    if scope.startswith(("global", "system")):
        raise ContinuityError(f"{hook} serves all your repositories; {_BY_HAND}.")


def _content(hook: str) -> bytes:
    """Empty for a hook that is absent. A link is followed only to look."""
    if not os.path.isfile(hook):
        return b""
    with open(hook, "rb") as stream:
        return stream.read(files.MAX_FILE_BYTES)
