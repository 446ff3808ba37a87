"""Every file in `fixtures/chats` tells one chat, and marks what nobody said with UNSEEN."""

import codecs
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from continuity.errors import ContinuityError
from continuity.ledger import events
from continuity.ledger.importers.formats import read_conversations
from continuity.ledger.importers.redaction import Redactor
from tests.support import FIXTURES, shared

CHATS = sorted((FIXTURES / "chats").iterdir())
SAID = [
    ("user", "How long may a book be borrowed?"),
    ("assistant", "Loans last 21 days."),
    ("user", "Allow one renewal."),
    ("assistant", "A loan can now be renewed once."),
]
every_chat = pytest.mark.parametrize("chat", CHATS, ids=lambda chat: chat.name)


def entries(file):
    return [entry for it in read_conversations(str(file)) for entry in it.entries]


def said(found):
    spoken = (it.payload for it in found if it.payload.get("role") in ("user", "assistant"))
    return [(it["role"], it["content"]) for it in spoken]


@pytest.fixture
def read(tmp_path):
    def read(content):
        text = content if isinstance(content, str) else json.dumps(content)
        (tmp_path / "chat").write_text(text, encoding="utf-8")
        return entries(tmp_path / "chat")

    return read


@every_chat
def test_only_what_was_said_becomes_a_message(chat):
    warnings = []
    (conversation,) = read_conversations(str(chat), warnings.append)
    assert said(conversation.entries) == SAID
    assert warnings == []


@every_chat
def test_tool_traffic_has_its_own_types(chat):
    tools = [entry for entry in entries(chat) if entry.type.startswith("tool_")]
    if b"UNSEEN output" not in chat.read_bytes():
        assert tools == []
        return
    call, result = tools
    assert (call.type, result.type) == ("tool_call", "tool_result")
    assert result.payload["toolName"] == call.payload["toolName"] != "unknown"
    assert "UNSEEN output: DAYS = 21" in result.payload["output"]
    assert "note" not in result.payload["output"]


@every_chat
def test_a_byte_order_mark_and_crlf_change_nothing(chat, tmp_path):
    saved = codecs.BOM_UTF8 + chat.read_bytes().replace(b"\n", b"\r\n")
    (tmp_path / "saved").write_bytes(saved)
    assert entries(tmp_path / "saved") == entries(chat)


@pytest.mark.parametrize(
    "name",
    [
        *("chatgpt.json", "claude-ai.json", "takeout.json", "specstory.md", "claude-code.jsonl"),
        *("codex.jsonl", "gemini-cli.jsonl", "copilot.jsonl", "opencode.json"),
    ],
)
def test_a_message_has_its_own_time(name):
    assert entries(FIXTURES / "chats" / name)[0].time == "2026-03-02T09:00:01.000Z"


@pytest.mark.parametrize("key", [None, "messages", "conversation", "chat", "data", "turns"])
def test_an_array_may_be_bare_or_under_a_key(read, key):
    array = [{"role": "Human", "content": "Hello"}, {"from": "gpt", "value": "Hi"}]
    assert said(read({key: array} if key else array)) == [("user", "Hello"), ("assistant", "Hi")]


@pytest.mark.parametrize(
    "marker",
    [
        *("# User\n", "### human\n", "**User:**", "**ME**:", "**User**\n", "> **User:**"),
        *("User:", "User：", "You said:\n"),
    ],
)
def test_each_markdown_marker_opens_a_turn(read, marker):
    assert said(read(f"AI: Hi\n\n{marker} Hello")) == [("assistant", "Hi"), ("user", "Hello")]


@pytest.mark.parametrize(
    "text",
    [
        "````md\n```\nAI: inner\n```\n````",
        "~~~\n## Assistant\n~~~",
        "Mine is\nSystem: Debian\nModel: T480",
        "**User** accounts expire.\n## User stories",
    ],
)
def test_what_only_looks_like_a_marker_is_text(read, text):
    assert said(read(f"## User\n{text}\n## AI\nYes")) == [("user", text), ("assistant", "Yes")]


def test_an_answer_of_aider_keeps_its_headings_and_quotations(read):
    answer = "#### Plan\n> A quotation\n```\n#### code  \n```"
    history = f"# aider chat started at 2026-03-02 09:00:00\n\n#### One  \n#### Two  \n\n{answer}"
    assert said(read(history)) == [("user", "One\nTwo"), ("assistant", answer)]


@pytest.mark.parametrize(
    "piece",
    [
        "Tool use: **read_file**\n\nRead file: a.py",
        "Tool use: **grep**\n\n<details><summary>2 hits</summary>\n\n| a.py |\n</details>",
        "Tool use: **Bash**\n\n`ls`\n\n---\n\n_****_",
        '<tool-use data-tool-name="Read">\n```\n```md\n```\n```\n</details></tool-use>\n\n---',
        "_**Agent - sidechain (haiku)**_\n\nFound it.\n\n_**Agent**_",
        "_**User (2026-03-02 09:00Z)**_\n\n<command-name>/review</command-name>\n\n"
        "_**User (2026-03-02 09:00Z)**_\n\nReview the diff.\n\n_**Agent**_",
        "_**User**_\n\n[Request interrupted by user]\n\n_**Agent**_",
    ],
)
def test_specstorys_other_forms_hold_nobodys_words(read, piece):
    assert said(read(f"_**Agent**_\n\n---\n\n{piece}\nDone.")) == [("assistant", "Done.")]


def test_the_terminals_wrapping_is_undone_but_a_list_is_kept(read):
    long = "Overdue notices go out by email on the third day after a loan has run"
    export = f"> Why?\n\n● {long}\n  out.\n  - one\n  - two\n"
    assert said(read(export))[1] == ("assistant", f"{long} out.\n- one\n- two")


def test_a_tree_with_a_cycle_and_no_current_node_still_ends(read):
    def node(parent, text):
        return {
            "parent": parent,
            "message": {"author": {"role": "user"}, "content": {"text": text}},
        }

    chat = {"mapping": {"a": node("b", "One"), "b": node("a", "Two")}}
    assert said(read(chat)) == [("user", "One"), ("user", "Two")]


def test_a_prompt_typed_while_claude_code_works_is_a_message(read):
    def row(id, **queued):
        attachment = {"type": "queued_command", **queued}
        return {"type": "attachment", "sessionId": "s", "uuid": id, "attachment": attachment}

    rows = [row("1", prompt="Also fines"), row("2", prompt="Done", origin={"kind": "peer"})]
    assert said(read("\n".join(map(json.dumps, rows)))) == [("user", "Also fines")]


PACKET = (
    "# Library: project memory (branch main)\n\n## Constraints\n- Never email minors.\n\n"
    'A dead end: continuity pitfall add "TEXT". Work left over: continuity handoff "TEXT"'
)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"Read this.\n\n{PACKET}\n\nNow fix fines.", "Read this.\n\nNow fix fines."),
        (f"Go on.\n{PACKET[:60]}", "Go on."),
        (f"{PACKET}\n\nLeft out: 2 decisions.\nGo on.", "Go on."),
        ("# Earlier session: codex, 2026-03-02\nQuotes.\n\n## Asked\n- Fines\n\nGo on.", "Go on."),
        ("# Notes: project memory is hard\nWe keep it in git.", None),
        ("Go on.\n[Continuity: not part of the file]\nNever email minors.", "Go on."),
        ("What is `<system-reminder>x</system-reminder>`?", None),
    ],
)
def test_injected_text_is_nobodys_words(read, text, words):
    assert said(read([{"role": "user", "content": text}])) == [("user", words or text)]


@pytest.mark.parametrize(
    "harness", ["claude-code", "codex", "copilot-cli", "gemini-cli", "opencode"]
)
def test_a_real_transcript(harness):
    (file,) = shared(f"harnesses/transcripts/{harness}").iterdir()
    found = entries(file)
    assert [entry.type for entry in found] == ["message", "tool_call", "tool_result", "message"]
    assert [text.strip('"') for _, text in said(found)] == ["TASK-A x", "done"]


def places(value):
    keys = value if isinstance(value, dict) else range(len(value)) if type(value) is list else ()
    for key in keys:
        yield value, key
        yield from places(value[key])


@settings(max_examples=1000)
@given(
    chat=st.sampled_from([chat for chat in CHATS if chat.suffix not in (".md", ".txt")]),
    junk=st.sampled_from([None, True, -1, 1e300, "", "x", [], [None], [[]], {}, {"type": []}]),
    data=st.data(),
)
def test_a_damaged_field_gives_valid_events_or_a_clear_error(tmp_path, chat, junk, data):
    text = chat.read_text()
    rows = list(map(json.loads, text.splitlines() if chat.suffix == ".jsonl" else [text]))
    spots = list(places(rows))
    holder, key = spots[data.draw(st.integers(0, len(spots) - 1))]
    holder[key] = junk
    (tmp_path / "chat").write_text("\n".join(map(json.dumps, rows)))
    try:
        found = entries(tmp_path / "chat")
    except ContinuityError as error:
        assert "chat" in str(error)
    else:
        for entry in found:
            assert events.payload_fault(entry.type, Redactor().redact(entry).payload) == ""
