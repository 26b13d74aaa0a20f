import copy

from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import delta

keys = st.sampled_from("abc")
values = st.recursive(
    st.none() | st.integers(2, 5) | keys,
    lambda inner: st.lists(inner, max_size=7) | st.dictionaries(keys, inner),
)


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(st.dictionaries(keys, values), st.dictionaries(keys, values))
def test_applying_the_difference_gives_the_new_value(old, new):
    folded = copy.deepcopy(old)
    delta.apply(folded, delta.between(old, new))
    assert folded == new


def test_a_growing_list_costs_only_its_new_items():
    history = list(range(1000))
    assert delta.between({"moves": history}, {"moves": [*history, 7]}) == [[["moves"], 1000, [7]]]
