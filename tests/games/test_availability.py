"""An action is in a frame's `can` exactly when asking for it works."""

import contextlib
from random import Random

import pytest
from django.db import transaction

from core.problems import Problem
from games.actions import acts, presence
from games.engine.clock import TimeControl
from games.models import Table
from tests.tables import frame, open_table, pass_time, people, person, play, sitting

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("no_limits")]
TABLES = {
    "kon, no clock": (2, "kon", {"turn_seconds": None, "bots": ["easy"]}),
    "kon, waiting": (2, "kon", {"seats": 4, "bots": ["easy"]}),
    "durak, a challenge": (1, "durak", {"seats": 4, "bots": ["easy"], "invite": ["Яна"]}),
    "kon, ranked": (3, "kon", {"ranked": True}),
    "chess": (2, "chess", {}),
    "chess, ranked": (2, "chess", {"ranked": True}),
    "chess, slow": (2, "chess", {"clock": TimeControl(turn_days=1)}),
    "draughts, one device": (1, "draughts", {"seats": 2, "one_device": True}),
    "nardy match": (2, "nardy", {"options": {"points": 3}}),
    "spider": (1, "spider", {}),
}


def value_for(action, code):
    now = sitting(code)
    bot = next((str(seat.index) for seat in now.seats if seat.bot), "")
    kept = next((str(invitation.pk) for invitation in now.invitations), "")
    values = {
        "add_bot": "easy",
        "remove_bot": bot,
        "pace": "slow",
        "invite": "Ия",
        "uninvite": kept,
    }
    return values.get(action, "")


def works(code, player, action):
    """Whether it changes anything; nothing is kept."""
    with transaction.atomic(), contextlib.suppress(Problem):
        try:
            before = list(Table.objects.values_list("seq"))
            acts.act(code, player, action, value_for(action, code))
            return list(Table.objects.values_list("seq")) != before
        finally:
            transaction.set_rollback(True)
    return False


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.slow
def test_an_action_is_offered_exactly_when_it_works(clock, name):
    count, game, order = TABLES[name]
    players, rng = people(count), Random(name)
    person("Ия"), person("Яна")
    code = open_table(players, game, **order)
    for step in range(9):
        # The first of them never leaves, and the others now and then do.
        pass_time(clock, code, rng.choice([0, 0, 70]), players[:1])
        viewer = rng.choice([seat for seat in players if sitting(code).own_seat(seat.user)])
        presence.look(code, viewer)
        can = set(frame(code, viewer)["can"]) - {"hint"}
        assert {action for action in acts.NAMES if works(code, viewer, action)} == can, step
        now = sitting(code)
        if step == 7 and "resign" in can:
            acts.act(code, viewer, "resign")
        elif (offers := sorted(can & {"draw", "undo", "decline"})) and rng.random() < 0.4:
            acts.act(code, viewer, rng.choice(offers))
        elif now.due_seats and not now.run_by_bot(now.due_seats[0]):
            play(code, rng.choice(now.match.legal(now.due_seats[0].index)))
