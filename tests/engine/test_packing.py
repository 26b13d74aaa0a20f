import hashlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import packing

JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**53), 2**53) | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(JSON)
def test_what_is_packed_comes_back(value):
    assert packing.unpack(packing.pack(value)) == value


def test_the_dictionary_that_stored_games_need_never_changes():
    assert hashlib.sha256(packing.DICTIONARY).hexdigest().startswith("6212471dfa29fcf63a71f5e5")
    assert packing.unpack("1i8YeUEawgLKsjQUA") == [{"type": "stop", "seat": 2, "sum": 19}]


def test_a_later_packing_is_refused_rather_than_misread():
    with pytest.raises(ValueError, match="later release"):
        packing.unpack("2" + packing.pack([1])[1:])
