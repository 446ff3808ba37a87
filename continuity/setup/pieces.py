"""Putting a template or a marked block into a draft, and taking it out again."""

from continuity.setup import marks
from continuity.setup.draft import Draft


def put_file(draft: Draft, file: str, body: str, is_program: bool = False) -> None:
    """Write a file of our own, or refresh it. One that the user wrote or edited stays."""
    if not draft.may_edit(file):
        return
    text = draft.read(file)
    if text is not None and not marks.seal_of(text):
        draft.notes.append(f"Kept your own {file}. To get ours, delete it and run `init` again.")
        return
    draft.claim(file)
    if text is not None and not marks.is_intact(text):
        if marks.seal_of(text) != marks.digest(body):
            draft.notes.append(_newer(file, "it"))
    elif text is None or marks.seal_of(text) != marks.digest(body) or (is_program and "\r" in text):
        ending = "\n" if is_program else marks.line_ending(text or "")
        draft.write(file, marks.sealed(file, body).replace("\n", ending), is_program)


def take_file(draft: Draft, file: str) -> None:
    text = draft.peek(file)
    if not marks.seal_of(text) or not draft.may_edit(file):
        return
    if marks.is_intact(text):
        draft.write(file, None)
    else:
        draft.notes.append(f"Kept {file}, which has been edited.")


def put_block(draft: Draft, file: str, body: str) -> None:
    """Add our block to the end of a file, or refresh it where it stands."""
    if not draft.may_edit(file):
        return
    draft.claim(file)
    text, block = draft.read(file), marks.block(file, body)
    found = marks.find_block(text or "")
    if text is None or found is None:
        draft.write(file, marks.appended(text, block))
    elif found.digest == marks.digest(body):
        return
    elif found.is_edited:
        draft.notes.append(_newer(f"the `continuity` block of {draft.name(file)}", "the block"))
    else:
        block = block.replace("\n", marks.line_ending(text))
        draft.write(file, text[: found.start] + block + text[found.end :])


def take_block(draft: Draft, file: str) -> None:
    text = draft.peek(file)
    found = marks.find_block(text)
    if found is None or not draft.may_edit(file):
        return
    if found.is_edited:
        name = draft.name(file)
        draft.notes.append(f"Kept the `continuity` block of {name}, which has been edited.")
    else:
        draft.write(file, marks.without(text, found.start, found.end))


def _newer(what: str, short: str) -> str:
    return f"Kept your edits to {what}. To get our newer text, delete {short} and run `init` again."
