"""The first lesson: what it teaches, whom it is offered to, and that it leaves no trace."""

from random import Random

import pytest
from django.test import Client

from accounts.models import User
from games.engine.cards import DECK_36
from games.models import Status, Table
from games.rules.kon import GAME
from games.rules.kon.coach.lesson import GO_ON, ROUNDS, steps
from tests.tables import browser_of, guest, open_table, play_to_the_end

pytestmark = pytest.mark.django_db
OFFER = "lesson-offer"


def is_offered(client, path="/"):
    return OFFER in client.get(path).text


def test_it_teaches_every_move_and_an_honour_round_by_doing():
    asked = [step for step in steps() if "asks" in step]
    assert {s["asks"].split()[0] for s in asked} == {
        "flip", "play", "throw", "rollback", "stop", GO_ON,
    }  # fmt: skip
    assert all(s["asks"] in s["legal"] or s["view"]["summary"] for s in asked)
    ends = [step["view"] for step in asked if step["asks"] == GO_ON]
    assert [(view["summary"]["winner"], view["chips"], view["honour"]) for view in ends] == [
        (0, [4, 0], []),
        (1, [0, 4], [1]),
        (0, [4, 0], [0]),
    ]


def test_it_asks_for_the_move_that_a_hint_gives():
    for step in steps():
        if step.get("asks", GO_ON) != GO_ON:
            assert GAME.hint(step["view"], step["legal"], Random(0))["move"] == step["asks"]


def test_the_sums_in_its_words_are_on_the_table():
    for step in steps():
        for total in (14, 17, 19):
            if str(total) in step.get("words", ""):
                assert total in step["view"]["sums"]


def test_its_deals_are_of_one_deck_and_the_rivals_hand_stays_hidden():
    assert all(set(played.cards.split()) <= set(DECK_36) for played in ROUNDS)
    assert not any(card in str(steps()[0]) for card in ROUNDS[0].cards.split()[3:])


def test_it_needs_no_account_and_makes_no_table():
    client = Client()
    assert "Нажмите «Вскрыть»" in client.get("/learn/").context["setup"]["steps"][0]["words"]
    assert is_offered(client)
    assert client.post("/learn/done/").status_code == 204
    assert not is_offered(client)
    assert "/learn/" in client.get("/rules/kon/").text
    assert not User.objects.exists()
    assert not Table.objects.exists()


def test_an_account_remembers_it_on_another_device():
    player = guest()
    assert is_offered(browser_of(player))
    browser_of(player).post("/learn/done/")
    assert not is_offered(browser_of(player))


def test_it_ends_in_a_quick_game_against_an_easy_bot():
    client = Client()
    address = client.post("/learn/first-game/").url
    table = Table.objects.get()
    assert address == table.get_absolute_url()
    assert [seat.bot for seat in table.seats.order_by("index")] == ["", "easy"]
    assert table.options["chips"] == 4
    assert not is_offered(client, address)


def test_a_friend_who_learns_first_is_led_back_to_the_cards():
    code = open_table([guest()], bots=["easy"])
    play_to_the_end(code)
    client, cards = Client(), f"/t/{code}/cards/"
    assert f'href="/learn/?cards={code}"' in client.get(cards).text
    assert f'href="{cards}"' in client.get("/learn/", {"cards": code}).text


def test_a_first_table_offers_it_and_is_led_back_to_until_a_game_is_finished():
    client = Client()
    address = client.post("/play/kon/").url
    assert is_offered(client, address)
    assert not is_offered(client, client.post("/play/durak/").url)
    table = Table.objects.get(game="kon")
    assert f'href="{address}"' in client.get("/learn/", {"table": table.code}).text
    assert client.get("/learn/", {"table": "\0no such"}).context["came_from"] is None
    Table.objects.update(status=Status.FINISHED)
    assert not is_offered(client)
