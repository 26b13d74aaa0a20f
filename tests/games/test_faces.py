"""Avatars, the bots' characters, and the round's end that waits for its one reader."""

import pytest

from accounts import personal_data
from accounts.callers import Caller
from accounts.faces import NOBODY, Avatar, Robot
from accounts.models import Pace, User
from games.actions import acts, presence
from games.engine import registry
from konsite.environment import ASSETS
from tests.tables import (
    PASSWORD,
    browser_of,
    frame,
    open_table,
    pass_time,
    person,
    play,
    sitting,
    tick,
)

pytestmark = pytest.mark.django_db


def test_every_face_is_drawn():
    drawn = {path.stem for path in (ASSETS / "static/img/faces").iterdir()}
    assert drawn == {NOBODY, *Avatar.values, *Robot.values}


@pytest.mark.parametrize("bots", [["hard"] * 5, list(registry.find("kon").styles) + ["bully"] * 2])
def test_no_two_bots_at_a_table_are_alike_or_like_a_person(bots):
    anna, *others = frame(open_table([person("Анна")], bots=bots))["players"]
    assert (anna["face"] in Avatar.values, anna["character"]) == (True, None)
    assert len({bot["face"] for bot in others} & set(Robot.values)) == 5
    assert len({bot["character"] for bot in others}) == 5


def test_a_chosen_avatar_shows_at_an_open_table_and_goes_with_the_account():
    anna = person("Анна")
    code, browser = open_table([anna], bots=["easy"]), browser_of(anna)
    seq = frame(code)["seq"]
    assert browser.post("/preferences/", {"avatar": "rivet"}).status_code == 400
    browser.post("/preferences/", {"avatar": "goat"})
    assert (frame(code)["players"][0]["face"], frame(code)["seq"]) == ("goat", seq + 1)
    anna.user.refresh_from_db()
    assert personal_data.export(anna.user)["account"]["face"] == "goat"
    personal_data.erase(anna.user)
    assert frame(code)["players"][0]["face"] == NOBODY


def test_a_guest_keeps_their_face_in_a_new_account():
    guest = User.objects.create_guest()
    browser = browser_of(Caller(guest))
    browser.post("/accounts/signup/", {"username": "Маша", "password1": PASSWORD})
    assert User.objects.get(username="Маша").face == guest.face


def to_the_rounds_end(clock, players, bots=()):
    code = open_table(players, bots=bots)
    while not (sitting(code).length and sitting(code).match.due.chance):
        if any(seat.user for seat in sitting(code).due_seats):
            play(code, "stop")
        else:
            pass_time(clock, code, 2.5, players)
    return code, sitting(code).length


def test_a_rounds_end_waits_for_a_person_alone_with_bots(clock):
    anna = person("Анна", pace=Pace.FAST)
    code, length = to_the_rounds_end(clock, [anna], ["easy"])
    for _minute in range(3):
        pass_time(clock, code, 60, [anna])
    assert (sitting(code).length, frame(code, anna)["next_deal"]) == (length, None)

    pass_time(clock, code, 60)
    assert sitting(code).table.paused
    presence.look(code, anna)
    pass_time(clock, code, 10, [anna])
    assert sitting(code).length == length

    acts.act(code, anna, "ready")
    tick(code)
    assert sitting(code).length > length


def test_it_waits_only_a_few_seconds_among_people(clock):
    players = [person(name, pace=Pace.NORMAL) for name in ("Анна", "Борис")]
    code, length = to_the_rounds_end(clock, players)
    assert frame(code)["next_deal"] == 5
    pass_time(clock, code, 5, players)
    assert sitting(code).length > length
