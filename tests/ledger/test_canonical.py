import json

import pytest
import rfc8785
from hypothesis import given
from hypothesis import strategies as st

from continuity.errors import ContinuityError
from continuity.ledger import events
from continuity.ledger.canonical import MAX_DEPTH, canonical, spelled_out
from tests.support import shared


def json_values(text, keys, numbers):
    return st.recursive(
        st.none() | st.booleans() | text | numbers,
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3),
        max_leaves=6,
    )


FINITE = st.floats(allow_nan=False, allow_infinity=False) | st.floats(-1e16, 1e16)
AWKWARD = st.text('a"\\\n\x01\x7f\u2028～📦\ud83d\udce6', max_size=4)


@given(json_values(st.text(), st.text("aB19_", max_size=2), FINITE | st.integers()))
def test_the_fast_path_agrees_with_the_slow_one(value):
    assert canonical(value) == spelled_out(value).encode()


@given(json_values(st.text(), st.text("a～📦é"), FINITE | st.integers(-(2**53) + 1, 2**53 - 1)))
def test_it_is_rfc_8785_wherever_that_is_defined(value):
    assert canonical(value) == rfc8785.dumps(value)


@given(json_values(AWKWARD, st.text("a～📦\ud83d", max_size=2), st.floats() | st.integers()))
def test_a_value_hashes_the_same_once_written_and_read(value):
    line = events.to_line({"payload": value})
    assert b"\n" not in line
    assert canonical(events.from_line(line)) == canonical({"payload": value})


@pytest.mark.parametrize(
    ("value", "spelled"),
    [
        ([1.0, -0.0, 1e20, 1e21, 1e-7, 0.00001], "[1,0,100000000000000000000,1e+21,1e-7,0.00001]"),
        ([2**53 + 1, 12345678901234567890], "[9007199254740992,12345678901234567000]"),
        ([10**400, float("nan"), float("-inf")], "[null,null,null]"),
        ({"～": 1, "📦": 2, "9": 3, "10": 4}, '{"10":4,"9":3,"📦":2,"～":1}'),
        ("\ud83d alone, \ud83d\udce6 paired", '"\\ud83d alone, 📦 paired"'),
    ],
)
def test_values_are_spelled_as_javascript_does(value, spelled):
    assert canonical(value).decode() == spelled


def test_deep_nesting_is_refused():
    with pytest.raises(ContinuityError, match="nested past the limit"):
        canonical(json.loads("[" * (MAX_DEPTH + 1) + "]" * (MAX_DEPTH + 1)))


def test_continuums_own_vectors():
    for vector in json.loads(shared("predecessors/continuum/hash-vectors.json").read_bytes()):
        assert canonical(vector["fields"]).decode() == vector["canonical"]
        assert events.event_hash(vector["fields"]) == vector["sha256"]
