"""What one harness needs in a repository: the hook script, its settings and the skills."""

import posixpath

from continuity import assets
from continuity.harness.entries import SCRIPT
from continuity.harness.wiring import Entry, Wiring
from continuity.setup import harnesses, pieces, settings
from continuity.setup.draft import Draft

_SKILLS = "templates/skills"
# Git for Windows would check the script out with CRLF, which `sh` cannot run.
_ATTRIBUTES = posixpath.join(posixpath.dirname(SCRIPT), ".gitattributes")
_KEEP_LF = f"{posixpath.basename(SCRIPT)} text eol=lf"


def put(draft: Draft, wiring: Wiring, with_mcp: bool) -> bool:
    """Returns whether the harness has its hooks, which it cannot where their file is tracked."""
    personal = [it for it in harnesses.personal_hooks(wiring) if it.file not in draft.tracked]
    hooks = personal if draft.is_local and personal else [*wiring.hooks, *personal]
    if blocked := _out_of_reach(draft, hooks):
        draft.notes.append(
            f"{wiring.label} gets no hooks, because {blocked} is tracked."
            " Ask it to run `continuity context` when a session starts."
        )
    else:
        settings.add(draft, hooks, wiring.allows_comments)
        put_copies(draft, wiring)
    servers = harnesses.mcp_entries(draft.root, wiring)
    if not with_mcp:
        _claim_registered(draft, servers)
    else:
        settings.add(draft, servers, wiring.allows_comments)
        if tracked := _out_of_reach(draft, servers):
            draft.notes.append(f"{wiring.label} gets no MCP server, because {tracked} is tracked.")
    put_skills(draft, wiring)
    return not blocked


def put_copies(draft: Draft, wiring: Wiring) -> None:
    for file, source in wiring.copies:
        pieces.put_file(draft, file, assets.text(source), is_program=file == SCRIPT)
    if not draft.is_local:
        pieces.put_block(draft, _ATTRIBUTES, _KEEP_LF)


def put_skills(draft: Draft, wiring: Wiring) -> None:
    for page in skill_pages():
        pieces.put_file(draft, f"{wiring.skills}/{page}", assets.text(f"{_SKILLS}/{page}"))


def take(draft: Draft, wiring: Wiring) -> None:
    servers = [*wiring.mcp, *harnesses.commented_twins(wiring)]
    settings.take(draft, [*wiring.hooks, *harnesses.personal_hooks(wiring), *servers])
    for file, _ in wiring.copies:
        pieces.take_file(draft, file)
    pieces.take_block(draft, _ATTRIBUTES)
    for page in skill_pages():
        pieces.take_file(draft, f"{wiring.skills}/{page}")


def _claim_registered(draft: Draft, servers: list[Entry]) -> None:
    """What an earlier `init --mcp` wrote still belongs in the commit."""
    for entry in servers:
        if "continuity" in draft.peek(entry.file) and draft.may_edit(entry.file):
            draft.claim(entry.file)


def _out_of_reach(draft: Draft, entries: list[Entry]) -> str:
    """The first file that lacks one of the entries and may not be edited."""
    for entry in entries:
        if not draft.may_edit(entry.file) and settings.missing(draft, [entry], True):
            return entry.file
    return ""


def skill_pages() -> list[str]:
    folder = assets.path(_SKILLS)
    return sorted(page.relative_to(folder).as_posix() for page in folder.rglob("*.md"))
