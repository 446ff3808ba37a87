from hypothesis import given
from hypothesis import strategies as st

from continuity.setup import marks

BLOCK = marks.block("AGENTS.md", "- Read the *packet*.\n")


def removed(text):
    found = marks.find_block(text)
    assert not found.is_edited
    return marks.without(text, found.start, found.end)


@given(st.none() | st.lists(st.sampled_from(["a", " ", "\n", "\r\n", "\r"])).map("".join))
def test_a_block_comes_out_as_it_went_in(text):
    assert removed(marks.appended(text, BLOCK)) == text


def test_what_was_written_around_a_block_stays():
    assert removed("Top\n" + marks.appended("Mine\n", BLOCK) + "Later\n") == "Top\nMine\nLater\n"
    assert removed(marks.appended(None, BLOCK) + "\nLater\n") == "Later\n"


def test_a_formatter_or_a_checkout_is_no_edit_but_a_changed_word_is():
    respelled = BLOCK.replace("- Read the *packet*", "* Read\n  the _packet_").replace("\n", "\r\n")
    assert not marks.find_block(respelled).is_edited
    assert marks.find_block(BLOCK.replace("Read", "Skip")).is_edited
    assert marks.find_block(BLOCK.replace("continuity:end", "")).is_edited


def test_a_seal_breaks_on_an_edit_above_or_below_it():
    text = marks.sealed("SKILL.md", "Use it.\n")
    assert marks.is_intact(text.replace("\n", "\r\n"))
    assert marks.is_intact(marks.sealed("plugin.js", "run()\n").replace("run()", "run();"))
    assert not marks.is_intact("Never " + text)
    assert not marks.is_intact(text + "More.\n")
