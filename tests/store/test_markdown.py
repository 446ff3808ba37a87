import pytest
from hypothesis import given
from hypothesis import strategies as st

from continuity.store.markdown import Outline, inert, unescape


def headings(text):
    return [(heading.level, heading.text) for heading in Outline(text).headings]


def test_headings_of_both_kinds_with_their_spans():
    outline = Outline("Top\n===\n\n## One ##\ntext\n### Deep\n\nTwo\n---\nend\n")
    assert outline.headings == [
        (1, "Top", 0, 2, 10),
        (2, "One", 3, 4, 7),
        (3, "Deep", 5, 6, 7),
        (2, "Two", 7, 9, 10),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "```\n# a\n```",
        "~~~\n# a",
        "<!--\n# a\n-->",
        "---\n# a: b\n---",
        "- a\n---",
        "a\n\n---",
        "#a",
    ],
)
def test_what_is_no_heading(text):
    assert headings(text) == []


def test_an_unclosed_comment_hides_nothing():
    assert headings("<!-- open\n\n# a") == [(1, "a")]


def test_rules_around_a_title_are_no_front_matter():
    assert headings("---\n\n# Title\n\nSome text.\n\n---\n\n## Next") == [(1, "Title"), (2, "Next")]


def test_items_join_wrapped_and_nested_lines():
    outline = Outline("- one\n  wraps\n  - nested\n* two\n\n<!-- no -->\nprose\n")
    assert outline.items(0, 7) == [
        ("one wraps - nested", 0, 3, True),
        ("two", 3, 4, True),
        ("prose", 6, 7, False),
    ]


TEXT = st.lists(st.sampled_from([*"#=-`~ a\n\n", "```", "<!--", "-->", "---"])).map("".join)


@given(TEXT)
def test_inert_text_opens_nothing(text):
    lines = inert(text)
    assert headings("\n".join(["# a", *lines, "", "# b"])) == [(1, "a"), (1, "b")]
    assert unescape("\n".join(lines)).split() == text.split()


@given(TEXT)
def test_spans_lie_within_any_text(text):
    outline = Outline(text)
    assert all(0 <= h.start < h.body <= h.end <= len(outline.lines) for h in outline.headings)
