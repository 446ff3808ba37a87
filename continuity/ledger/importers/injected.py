"""Text that a program put into a conversation, ours included. It is nobody's words."""

import re

_TAGS = (
    "system[-_]reminder|hook_context|session_context|state_snapshot|environment_context"
    "|user_instructions|turn_aborted|task-notification|ide_opened_file|ide_selection"
    "|command-(?:name|message|args)|local-command-(?:stdout|stderr|caveat)"
    "|bash-(?:input|stdout|stderr)|user-prompt-submit-hook|user_shell_command"
)
# Opening a line, since people also talk about these tags. No two tries scan the same text.
_TAGGED = rf"(?ms)(?:^[ \t]*+|(?<=>))<({_TAGS})>(?:(?!<\1>).)*?</\1>\n?"
_PACKET = r"(?m)^# .{1,200}: project memory\b"
# The paragraph that teaches the commands is a packet's last.
_PACKET_END = r"(?m)^.{0,200}\bcontinuity handoff \"TEXT\".*+(?:\n.++)*+"
_FILE_NOTE = r"(?m)^\[Continuity\b"


def words(text: str) -> str:
    """What is left of a message. A packet may have been pasted between a person's own words."""
    if "</" in text:
        text = re.sub(_TAGGED, "", text)
        # Cursor does the reverse, and tags what the person typed.
        if typed := re.search(r"(?ms)^<user_query>((?:(?!<user_query>).)*?)</user_query>", text):
            text = typed[1]
    if ": project memory" in text:
        before, *packets = re.split(_PACKET, text)
        after = ("".join(re.split(_PACKET_END, packet, maxsplit=1)[1:]) for packet in packets)
        text = "\n\n".join(filter(None, map(str.strip, (before, *after))))
    return _without_note(text).strip()


def output(text: str) -> str:
    """What is left of a tool's output, to which harnesses append the text of hooks."""
    return _without_note(re.sub(_TAGGED, "", text) if "</" in text else text)


def _without_note(text: str) -> str:
    return re.split(_FILE_NOTE, text, maxsplit=1)[0] if "[Continuity" in text else text
