import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.extraction import score
from continuity.ledger.extraction.statements import CATEGORIES, extract
from continuity.text import one_line
from tests.support import FIXTURES, shared


def found(text, role="user"):
    return [(it.category, it.text) for it in extract(role, text)]


@pytest.mark.parametrize("file", sorted(FIXTURES.glob("sentences/*.jsonl")), ids=lambda it: it.stem)
def test_precision_and_recall_on_model_labelled_sentences(file):
    result = score(file)
    assert result.precision >= 0.9, result.misses
    assert result.recall >= 0.7, result.misses


def test_precision_and_recall_on_the_comparison_set():
    result = score(shared("extraction/sentences.jsonl"))
    assert result.precision >= 0.85
    assert result.recall >= 0.60


@pytest.mark.parametrize("role", ["user", "assistant"])
@pytest.mark.parametrize(
    "text",
    [
        "I don't know what time it is.",
        "We have not decided to use Redis.",
        "I have not implemented the refund yet.",
        "No problem, happy to help!",
        "The fox jumped over the fence.",
        "Maybe we should go with Redis.",
        "If we chose Redis, we would need a server.",
        "Did we decide to use Redis?",
        "The vendor says we must upgrade.",
        'She wrote "We chose Redis. Never use MySQL." on the board.',
        '```python\nraise ValueError("amount must be positive")\n```',
        "````\n```\nWe chose Redis.\n```\n````",
        "- ```\n  We chose Redis.\n  ```",
        "~~~\nWe chose Redis, and the fence was never closed.",
        "    # amounts must be positive",
        "> We chose Redis.",
        "<document>\nWe chose Redis.\n</document>",
        "ValueError: amount must be positive",
        "The check is `amount must be positive` in the form.",
        "Options:\n- Use Redis for the queue\n- We go with SQS",
        "You could:\n1. Use Redis for the queue",
        "Decision: maybe Redis",
        "TODO: none",
        "Done: I haven't started.",
    ],
)
def test_what_nobody_asserted_is_no_statement(text, role):
    assert found(text, role) == []


def test_each_item_of_a_list_stands_alone():
    assert found("- we chose Vue\n- never log emails\n- TODO: add tests") == [
        ("decision", "we chose Vue"),
        ("constraint", "never log emails"),
        ("next_action", "TODO: add tests"),
    ]


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("heading", ["Next steps:", "## Next steps", "**Next steps**"])
def test_a_heading_or_checkbox_names_the_category_of_an_item(heading, ending):
    lines = [heading, "", "1. Paging", "2. [x] Sorting", "", "That is all.", "- Colours"]
    expected = [("next_action", "Paging"), ("completed", "Sorting")]
    assert found(ending.join(lines), "assistant") == expected


def test_a_wrapped_sentence_is_whole():
    text = "After a long talk with the two librarians on the early shift we\nchose Postmark."
    assert found(text) == [("decision", one_line(text))]


def test_the_speaker_matters():
    order, choice = "Use PostgreSQL for the loans table.", "Let's use PostgreSQL."
    assert found(order) == [("decision", order)]
    assert found(order, "assistant") == found("We chose Vue.", "system") == []
    assert [extract(it, choice)[0].confidence for it in ("user", "assistant")] == ["medium", "low"]


@pytest.mark.parametrize("text", ["Ask me before you push.", "Writes must never block."])
def test_a_verb_of_speech_with_no_subject_reports_nothing(text):
    assert found(text) == [("constraint", text)]


def test_curly_apostrophes_read_as_straight_ones():
    assert found("We don’t store passwords in plain text.")[0][0] == "constraint"


PIECES = ["we chose ", "must ", "not ", "x ", "\n", "- ", "```", '"', ": ", ". ", "# ", "?", "[x] "]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join))
def test_a_statement_is_always_the_speakers_own_words(text):
    for it in extract("user", text):
        assert it.category in CATEGORIES
        assert it.text
        assert "".join(it.text.split()) in "".join(text.replace("**", "").split())
