import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from continuity.setup import jsonc

OURS = {"hooks": [{"command": "ours"}]}
EVENTS = ("Start", "Tool")


def with_ours(text):
    for event in EVENTS:
        text = jsonc.insert(text, ("hooks", event), OURS, is_member=True)
    return text


def without_ours(text, events=EVENTS):
    for event in events:
        at = jsonc.parse(text)["hooks"][event].index(OURS)
        text = jsonc.remove(text, ("hooks", event, at))
    return text


def assert_reversible(text):
    expected = jsonc.parse(text or "")
    for event in EVENTS:
        expected.setdefault("hooks", {}).setdefault(event, []).append(OURS)
    changed = with_ours(text)
    assert jsonc.parse(changed) == expected
    assert without_ours(changed) == text
    assert without_ours(changed, EVENTS[::-1]) == text
    return changed


@pytest.mark.parametrize(
    "text",
    [
        None,
        "",
        "\n",
        "{}",
        "{ }\n",
        "{\r\n}\r\n",
        '{"hooks":{}}',
        '{"hooks":{"Start":[]},"a":1}',
        '{\n\t"hooks": {\n\t\t"Tool": [\n\t\t]\n\t}\n}',
        '{\n  "hooks": 1,\n  "hooks": {}\n}\n',
        '{\n  "url": "http://x/*y*/", // why\n  "b": 2 // last\n}\n',
        '{\n  "a": [1,],\n  /* more */\n}\n',
        "{ // nothing yet\n}",
        "// only a comment",
        '// top\n{"a": "\\"}"} // end',
        '{ "a": 1\n, "b": 2\n}',
    ],
)
def test_removal_gives_back_the_original(text):
    assert_reversible(text)


values = st.recursive(
    st.none() | st.integers() | st.text('a"\\/*,]}\né', max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text("ab", max_size=2), inner),
    max_leaves=4,
)
hooks = st.dictionaries(st.sampled_from([*EVENTS, "Stop"]), st.lists(values, max_size=2))
documents = st.fixed_dictionaries({}, optional={"a": values, "hooks": hooks, "z": values})


@given(documents, st.sampled_from([None, 0, 2, 4, "\t"]), st.sampled_from(["\n", "\r\n"]))
def test_strict_json_stays_strict_and_keeps_its_line_ends(document, indent, ending):
    changed = assert_reversible((json.dumps(document, indent=indent) + "\n").replace("\n", ending))
    json.loads(changed)
    assert changed.count("\n") == changed.count(ending)


@given(documents, st.data())
def test_comments_may_stand_anywhere(document, data):
    gaps = st.sampled_from(["", " ", "\n", " /* , } */ ", " // ] ,\n"])
    lines = json.dumps(document, indent=0).split("\n")
    assert_reversible("".join(line + data.draw(gaps) for line in lines))


def test_the_insertion_is_indented_like_the_file_and_leaves_a_comment_in_its_place():
    changed = jsonc.insert('{\n\t"a": 1 // why\n}\n', ("b", "c"), 2, is_member=False)
    assert changed == '{\n\t"a": 1, // why\n\t"b": {\n\t\t"c": 2\n\t}\n}\n'


def test_what_was_added_later_stays_even_after_reformatting():
    document = json.loads(with_ours(None))
    document["hooks"]["Start"].append("theirs")
    left = without_ours(json.dumps(document, indent=4))
    assert json.loads(left) == {"hooks": {"Start": ["theirs"]}}


@pytest.mark.parametrize("text", ["[]", '{"hooks": null}', '{"hooks": {"Start": {}}}'])
def test_another_shape_is_refused(text):
    with pytest.raises(jsonc.ShapeError):
        with_ours(text)


@pytest.mark.parametrize(
    "text", ["{", "{} /* open", "{,}", "[" * 100_000, '"' + '\\"' * 100_000], ids=range(5)
)
def test_what_does_not_parse_is_refused(text):
    with pytest.raises(json.JSONDecodeError):
        jsonc.parse(text)
