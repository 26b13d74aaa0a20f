"""Allowances of work, and the order of a line."""

import math

import pytest

from core import line, work
from core.line import Line, NoRoom, Room
from core.work import REQUESTS, Payer

ALLOWANCE = 1000
GREEDY, NEIGHBOUR, OTHER = (
    Payer("greedy", "home"),
    Payer("neighbour", "home"),
    Payer("other", "far"),
)


def test_work_within_the_allowance_is_free_and_a_debt_fades(moment):
    REQUESTS.charge(GREEDY, ALLOWANCE)
    assert REQUESTS.pause(GREEDY) == 0
    REQUESTS.charge(GREEDY, ALLOWANCE)
    pause = REQUESTS.pause(GREEDY)
    assert pause == pytest.approx(work.FADING_SECONDS * math.log(2))
    assert (REQUESTS.pause(NEIGHBOUR), work.PLAY.pause(GREEDY)) == (0, 0)
    moment.seconds += pause + 0.001
    assert REQUESTS.pause(GREEDY) == 0


def test_more_tokens_buy_no_more_work_and_a_modest_neighbour_is_spared():
    tokens = [Payer(f"token {number}", "home") for number in range(5)]
    for token in tokens:
        REQUESTS.charge(token, 0.8 * ALLOWANCE)
    REQUESTS.charge(NEIGHBOUR, 0.1 * ALLOWANCE)
    assert all(map(REQUESTS.pause, tokens))
    assert (REQUESTS.pause(NEIGHBOUR), REQUESTS.pause(OTHER)) == (0, 0)


@pytest.mark.parametrize(("people", "is_slowed"), [(40, False), (200, True)])
def test_a_class_is_not_slowed_but_a_swarm_of_guests_is(people, is_slowed):
    for number in range(people):
        REQUESTS.charge(Payer(f"guest {number}", "home"), 0.14 * ALLOWANCE)
    assert bool(REQUESTS.pause(Payer("guest 0", "home"))) is is_slowed


def test_switching_limits_off_lifts_them(no_limits):
    REQUESTS.charge(GREEDY, 100 * ALLOWANCE)
    Line(REQUESTS, Room(0, 0, 0)).check_room(GREEDY)
    assert (REQUESTS.pause(GREEDY), REQUESTS.is_busy(GREEDY)) == (0, False)


def test_those_who_have_left_are_forgotten(moment):
    REQUESTS.charge(GREEDY, 1)
    work.player(1, "home")
    assert work.player(1).address == "home"
    moment.seconds += work.ADDRESS_KEPT_SECONDS + 1
    REQUESTS.charge(OTHER, 1)
    work.forget_old()
    assert (set(REQUESTS.accounts), work.player(1).address) == (set(OTHER), "")


def test_who_has_spent_least_goes_first_and_their_address_counts():
    waiting = Line(REQUESTS, Room())
    REQUESTS.charge(GREEDY, 10)
    REQUESTS.charge(OTHER, 1)
    waiting.join(GREEDY, "greedy's hint", urgency=1)
    waiting.join(GREEDY, "greedy's move")
    waiting.join(NEIGHBOUR, "neighbour's")
    waiting.join(OTHER, "other's")
    assert list(iter(waiting.take, None)) == [
        *("other's", "neighbour's", "greedy's move", "greedy's hint")
    ]


def test_nothing_starves(moment):
    waiting = Line(REQUESTS, Room())
    REQUESTS.charge(GREEDY, ALLOWANCE)
    waiting.join(GREEDY, "old")
    moment.seconds += line.OVERDUE_SECONDS + 1
    for job in range(10):
        waiting.join(OTHER, f"new {job}")
    assert list(iter(waiting.take, None)).index("old") == line.TURNS_BETWEEN_OVERDUE


def test_a_full_line_says_whose_doing_it_is_and_keeps_room_for_newcomers():
    waiting = Line(REQUESTS, Room(player=2, address=3, everybody=4))

    def status(payer):
        try:
            waiting.check_room(payer)
        except NoRoom as full:
            assert full.problem().retry_after
            return full.problem().status
        waiting.join(payer, object())
        return 200

    assert [status(GREEDY) for _job in range(3)] == [200, 200, 429]
    assert [status(NEIGHBOUR) for _job in range(2)] == [200, 429]
    assert [status(OTHER) for _job in range(2)] == [200, 503]
    assert [status(Payer(name, name)) for name in "abcde"] == [200] * 4 + [503]
