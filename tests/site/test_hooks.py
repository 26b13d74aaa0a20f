import sys

import pytest

from core.hooks import Hook
from konsite.layers import LAYERS
from notifications.kinds import KINDS, Kind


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


def test_every_kind_of_notification_is_registered():
    modules = [each for name, each in list(sys.modules.items()) if name.split(".")[0] in LAYERS]
    found = {v.name for module in modules for v in vars(module).values() if type(v) is Kind}
    assert found == set(KINDS)
