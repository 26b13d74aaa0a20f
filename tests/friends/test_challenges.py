"""Kept seats, their answers, and what each side is told."""

import pytest
from django.test import Client

from accounts import blocks, personal_data
from friends.models import Privacy
from games.actions import acts, challenges, presence, seating
from games.engine.clock import TimeControl
from games.jobs import cleanup
from games.models import Invitation, Table
from tests.tables import (
    at_once,
    browser_of,
    frame,
    guest,
    open_table,
    people,
    play,
    play_to_the_end,
    post,
    program_of,
    refusal,
    sitting,
)

pytestmark = pytest.mark.django_db
DAY = 86_400


def challenge(host, *invited, game="chess", **order):
    names = [player.user.name for player in invited]
    return open_table([host], game, **{"seats": len(names) + 1, "invite": names} | order)


def send(client, *names, **body):
    return post(client, "/tables", **{"game": "chess", "seats": 2, "invite": names} | body)


def inbox(player):
    items = browser_of(player).get("/api/v1/me/notifications").json()["results"]
    return [item["text"] for item in items]


def listed(player):
    found = browser_of(player).get("/api/v1/me/challenges").json()["results"]
    return [(each["direction"], each["id"]) for each in found]


def answers(code):
    return {each["name"]: each["answer"] for each in frame(code)["invited"]}


def later(clock, seconds):
    clock.wait(seconds)
    cleanup.clean_up()
    challenges.expire()


def test_the_seats_are_the_invited_players_alone():
    anna, boris, vera = people(3)
    made = send(program_of(anna), "бОРИC", game="kon", seats=3, listed=True)
    code, join = made.json()["id"], f"/tables/{made.json()['id']}/join"
    assert (made.status_code, sitting(code).table.listed) == (201, False)
    (item,) = program_of(boris).get("/api/v1/me/notifications").json()["results"]
    assert (item["kind"], item["url"].endswith(f"/t/{code}/")) == ("challenge", True)
    assert post(program_of(vera), join).status_code == 409
    assert post(program_of(vera), f"/tables/{code}/decline").status_code == 403
    assert post(program_of(boris), join).json()["seat"] == 1
    assert post(program_of(vera), join).status_code == 409
    assert (inbox(anna), inbox(boris)) == (["Kon: Борис accepts your challenge."], [])


@pytest.mark.parametrize(
    ("names", "more", "words"),
    [
        (["Нет\0Такого"], {}, "no player named"),
        (["Анна"], {}, "yourself"),
        (["Борис", "Вера"], {}, "more invited players"),
        (["Борис"], {"bots": ["easy"]}, "more invited players"),
        (["Борис"], {"one_device": True}, "more invited players"),
        ([7], {}, "invite"),
    ],
)
def test_a_bad_challenge_names_its_fault_and_leaves_nothing(names, more, words):
    answer = send(program_of(people(3)[0]), *names, **more)
    assert (answer.status_code, words in answer.json()["message"]) == (400, True)
    assert not Table.objects.exists()


def test_a_challenge_waits_for_two_days_and_its_sender_learns_of_a_refusal_or_expiry(clock):
    anna, boris, vera = people(3)
    accepted, declined, ignored = (challenge(anna, boris, turn_seconds=None) for _ in range(3))
    later(clock, 2 * DAY)
    assert listed(boris) == [("in", code) for code in (ignored, declined, accepted)]
    assert post(browser_of(vera), f"/tables/{accepted}/join").status_code == 409
    assert seating.join(accepted, boris).playing
    for _twice in range(2):
        assert post(browser_of(boris), f"/tables/{declined}/decline").json()["status"] == "aborted"
    later(clock, DAY - 1)
    assert listed(anna) == [("out", ignored)]
    later(clock, 2)
    assert inbox(anna) == [
        "Chess: your challenge has expired with no answer from Борис.",
        "Chess: Борис declines your challenge.",
        "Chess: Борис accepts your challenge.",
    ]
    assert (inbox(boris), listed(boris), sitting(ignored).table.status) == ([], [], "aborted")


def test_a_cancelled_challenge_leaves_the_bell():
    anna, boris = people(2)
    code = challenge(anna, boris)
    assert browser_of(anna).post(f"/t/{code}/leave/", {"next": "/friends/"}).url == "/friends/"
    assert (inbox(anna), inbox(boris), listed(boris)) == ([], [], [])


@pytest.mark.parametrize(("ranked", "away"), [(True, 60), (False, 3600)])
def test_no_live_clock_starts_for_a_sender_who_has_gone(clock, ranked, away):
    anna, boris = people(2)
    code = challenge(anna, boris, game="nardy", ranked=ranked, own_seat=1)
    presence.give_entropy(code, anna, "ab" * 16)
    clock.wait(away)
    assert not seating.join(code, boris).playing
    assert (inbox(anna), listed(anna)) == (
        ["Nardy: Борис is ready to play, and waits for you."],
        [("in", code)],
    )
    began = seating.join(code, anna)
    assert (began.playing, began.own_seat(anna.user).entropy) == (True, "ab" * 16)
    assert ranked or began.own_seat(anna.user).index == 1
    assert (inbox(anna), inbox(boris)) == ([], ["Nardy: Анна accepts your challenge."])


def test_a_ranked_game_does_not_start_for_a_sender_who_has_just_closed_the_page():
    anna, boris = people(2)
    code = challenge(anna, boris, ranked=True)
    anna.user.seats.update(dropped=True)
    assert not seating.join(code, boris).playing


def test_a_friendly_game_starts_for_a_sender_who_has_only_stepped_out(clock):
    anna, boris = people(2)
    code = challenge(anna, boris)
    clock.wait(120)
    assert seating.join(code, boris).playing


def test_a_ranked_slow_game_starts_whenever_it_is_accepted(clock):
    anna, boris = people(2)
    code = challenge(anna, boris, ranked=True, clock=TimeControl(turn_days=7))
    later(clock, 2 * DAY)
    began = seating.join(code, boris)
    assert (began.playing, began.policy.on_ladder) == (True, True)
    assert frame(code)["clock"]["left"] == [7 * DAY, 7 * DAY]


@pytest.mark.parametrize(("game", "ranked"), [("kon", False), ("durak", True)])
def test_the_host_starts_with_those_who_came(game, ranked):
    anna, boris, vera, gleb, dasha = people(5)
    code = challenge(anna, boris, vera, gleb, game=game, ranked=ranked)
    assert (refusal(code, anna, "start"), refusal(code, anna, "invite", "Даша")) == (
        "stale",
        "table_full",
    )
    for player in (boris, vera):
        seating.join(code, player)
    acts.act(code, boris, "leave")
    acts.act(code, anna, "invite", "даша")
    assert answers(code) == {
        "Борис": "declined",
        "Вера": "accepted",
        "Глеб": "open",
        "Даша": "open",
    }
    acts.act(code, anna, "uninvite", str(gleb.user.invitations.get().pk))
    assert (inbox(gleb), len(inbox(dasha)), refusal(code, vera, "start")) == ([], 1, "forbidden")
    acts.act(code, anna, "start")
    assert (inbox(dasha), frame(code)["seats"]) == ([], 2)
    assert sorted(seat.name for seat in sitting(code).seats) == ["Анна", "Вера"]
    assert len(play_to_the_end(code).match.due.places) == 2


def test_an_open_table_keeps_one_seat_and_gives_the_other_to_anybody():
    anna, boris, vera, gleb = people(4)
    code = open_table([anna], seats=3, listed=True)
    acts.act(code, anna, "invite", "Борис")
    seating.join(code, vera)
    assert not sitting(code).table.listed
    assert post(browser_of(gleb), f"/tables/{code}/join").status_code == 409
    challenges.decline(code, boris.user)
    assert seating.join(code, gleb).playing


def test_a_rematch_reaches_a_player_who_has_left_and_lapses_quietly(clock):
    [anna], visitor = people(1), guest()
    code = open_table([anna, visitor], "chess")
    play(code, "e2e4")
    acts.act(code, anna, "resign")
    offered = acts.act(code, anna, "rematch").table.code
    assert (inbox(visitor), listed(visitor)) == (
        ["Chess: Анна offers a rematch."],
        [("in", offered)],
    )
    later(clock, 3601)
    assert (inbox(anna), inbox(visitor), frame(code, visitor)["rematch_offered"]) == ([], [], False)
    again = acts.act(code, anna, "rematch").table.code
    browser_of(visitor).post(f"/t/{again}/join/")
    assert [player["wins"] for player in frame(again)["players"]] == [1, 0]


@pytest.mark.parametrize("by_bot", [True, False])
def test_a_bot_or_a_newcomer_may_take_a_rematchs_seat_and_the_offer_goes(by_bot):
    anna, boris, vera = people(3)
    code = open_table([anna, boris], "chess")
    acts.act(code, anna, "resign")
    offered = acts.act(code, anna, "rematch").table.code
    if by_bot:
        acts.act(offered, anna, "add_bot", "easy")
    else:
        post(browser_of(vera), f"/tables/{offered}/join")
    assert (frame(offered)["status"], inbox(boris), listed(boris)) == ("playing", [], [])


@pytest.mark.parametrize(
    ("setting", "statuses"),
    [
        ("anybody", [201, 201, 201]),
        ("registered", [201, 201, 403]),
        ("followed", [201, 403, 403]),
        ("nobody", [403, 403, 403]),
    ],
)
def test_a_player_chooses_who_may_challenge_them(setting, statuses):
    anna, friend, stranger = people(3)
    client = browser_of(anna)
    client.put("/api/v1/me/following/Борис")
    assert client.post("/settings/challenges/", {"challengers": "x"}).status_code == 400
    client.post("/settings/challenges/", {"challengers": setting})
    assert f'value="{setting}" checked' in client.get("/settings/").text
    sent = [send(browser_of(sender), "Анна") for sender in (friend, stranger, guest())]
    assert [answer.status_code for answer in sent] == statuses


def test_a_blocked_players_challenge_never_arrives_and_looks_like_an_ignored_one(clock):
    anna, blocked, ignored = people(3)
    earlier = challenge(blocked, anna)
    blocks.set_block(anna.user, blocked.user, True)
    codes = [challenge(sender, anna) for sender in (blocked, ignored)]
    assert (len(inbox(anna)), listed(anna)) == (1, [("in", codes[1])])
    assert "challenges you" not in browser_of(anna).get(f"/t/{earlier}/").text
    assert answers(codes[0]) == answers(codes[1]) == answers(earlier)
    assert "You have blocked" in send(browser_of(anna), "Борис").json()["message"]
    later(clock, 3 * DAY + 1)
    assert set(inbox(blocked)) == set(inbox(ignored)) != set()
    Privacy.objects.create(user=anna.user, challengers="nobody")
    assert send(browser_of(blocked), "Анна").json() == send(browser_of(ignored), "Анна").json()


def accepting(code, player):
    return post(browser_of(player), f"/tables/{code}/join").json().get("message")


@pytest.mark.parametrize(
    ("late_one_blocks", "message", "answer"),
    [
        (False, "That challenge no longer stands.", "withdrawn"),
        (True, "You have blocked a player at this table.", "declined"),
    ],
)
@pytest.mark.parametrize("among_invited", [False, True])
def test_a_block_closes_the_challenge_and_no_seats_are_blamed(
    among_invited, late_one_blocks, message, answer
):
    host, friend, late = people(3)
    invited = ["Борис", "Вера"] if among_invited else ["Вера"]
    code = open_table([host], seats=len(invited) + 1, invite=invited)
    pair = [friend.user if among_invited else host.user, late.user]
    blocks.set_block(*(pair[::-1] if late_one_blocks else pair), True)
    if among_invited:
        assert accepting(code, friend) is None
    assert accepting(code, late) == message
    assert late.user.invitations.get().answer == answer
    assert (listed(host), sitting(code).table.is_open) == ([], among_invited)


def test_one_player_cannot_flood_another():
    anna, boris = people(2)
    client = browser_of(anna)
    assert [send(client, "Борис").status_code for _ in range(4)] == [201, 201, 201, 429]
    for _direction, code in listed(anna):
        acts.act(code, anna, "leave")
    # Cancelling makes room, up to the rate limit, but the bell rings only ten times an hour.
    while (answer := send(client, "Борис")).status_code == 201:
        acts.act(answer.json()["id"], anna, "leave")
    assert "Too often" in answer.json()["message"]
    assert boris.user.notifications.count() == 10


@pytest.mark.django_db(transaction=True)
def test_workers_that_race_give_one_answer_and_one_notification(clock):
    anna, boris = people(2)
    code = challenge(anna, boris, turn_seconds=None)
    clock.wait(3 * DAY)
    at_once(challenges.expire, challenges.expire, lambda: seating.join(code, boris))
    answer = Invitation.objects.get().answer
    assert (answer, sitting(code).table.status) in (("accepted", "playing"), ("expired", "aborted"))
    assert len(inbox(anna)) == 1


def test_a_guests_challenges_follow_them_into_an_account():
    anna, boris = people(2)
    visitor = guest()
    to_boris, to_self = challenge(visitor, boris), challenge(visitor, anna)
    old = open_table([boris, visitor], "chess")
    acts.act(old, boris, "resign")
    rematch = acts.act(old, boris, "rematch").table.code
    personal_data.hand_over(visitor.user, anna.user, is_new=False)
    assert listed(anna) == [("in", rematch), ("out", to_boris)]
    assert inbox(boris) == ["Chess: Анна challenges you."]
    assert sitting(to_self).table.status == "aborted"
    assert seating.join(rematch, anna).playing


def test_challenges_are_exported_and_end_with_the_account():
    anna, boris = people(2)
    codes = challenge(anna, boris), challenge(boris, anna)
    exported = personal_data.export(anna.user)["challenges"]
    assert [(each["from"], each["to"]) for each in exported] == [
        ("Анна", "Борис"),
        ("Борис", "Анна"),
    ]
    personal_data.erase(anna.user)
    assert [sitting(code).table.status for code in codes] == ["aborted"] * 2
    assert inbox(boris) == ["Chess: Deleted player declines your challenge."]
    assert not Invitation.objects.exists()


def test_the_waiting_room_speaks_to_each_visitor():
    anna, boris, vera = people(3)
    path = f"/t/{challenge(anna, boris)}/"
    assert "Анна challenges you" in browser_of(boris).get(path).text
    assert "You may stay and watch" in browser_of(vera).get(path).text
    assert f"/accounts/login/?next={path}" in Client().get(path).text
    picture = Client().get(f"{path}qr.svg")
    assert (picture["Content-Type"], "<path" in picture.text) == ("image/svg+xml", True)
    assert Client().get("/t/AAAAAAAAAAAA/qr.svg").status_code == 404
