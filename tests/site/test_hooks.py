import pytest

from core.hooks import Hook


def test_hooks_answer_by_their_order_whenever_they_were_registered():
    hook = Hook()
    for order in (1, -1, 0):
        hook.register(order)(lambda word, order=order: f"{word} {order}")
    assert hook.run("at") == ["at -1", "at 0", "at 1"]


def test_a_hook_that_refuses_stops_the_later_ones():
    hook, ran = Hook(), []
    hook.register(1)(ran.append)
    hook.register()(int)
    with pytest.raises(ValueError, match="word"):
        hook.run("word")
    assert ran == []
