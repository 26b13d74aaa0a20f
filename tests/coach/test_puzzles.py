"""Puzzles: the shipped stock, the page, the answer, and the rating through an account's life."""

import io
from collections import Counter
from random import Random

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from accounts import personal_data
from accounts.models import User
from coach import progress, stock, wording
from coach.models import Attempt, Learner, MadePuzzle
from games.rules.kon import GAME
from games.rules.kon.coach import puzzle_making, solving
from games.rules.kon.coach.playouts import PlayOuts, imagine
from games.rules.kon.expert.table import action_of
from games.rules.kon.view import view_of
from tests.rules.kon.playing import seeded_game
from tests.rules.kon.scripts import Script
from tests.tables import browser_of, guest

pytestmark = pytest.mark.django_db
PASSWORD = "три-туза-и-валет"
PUZZLES = list(stock.shipped().values())


def wrong(puzzle):
    return next(m for m in solving.legal(puzzle.view) if action_of(m) != action_of(puzzle.best))


def answer(client, puzzle, move=None):
    path, headers = f"/puzzles/{puzzle.code}/answer/", {"accept": "application/json"}
    return client.post(path, {"move": puzzle.best if move is None else move}, headers=headers)


def test_a_fresh_site_has_500_varied_puzzles_without_hidden_cards():
    assert len(PUZZLES) >= 500
    themes = Counter(puzzle.theme for puzzle in PUZZLES)
    assert set(themes) == set(puzzle_making.THEMES)
    assert max(themes.values()) < len(PUZZLES) / 4
    assert {len(puzzle.view["sums"]) for puzzle in PUZZLES} == set(GAME.seat_counts)
    assert len({wording.level(puzzle.rating) for puzzle in PUZZLES}) == 3
    for puzzle in PUZZLES:
        view = view_of(imagine(puzzle.view, Random(0)), puzzle.view["seat"])
        assert view == puzzle.view | {"settled": False}


def test_the_hint_agrees_with_every_puzzle_and_a_wrong_answer_is_never_called_equal():
    for puzzle in PUZZLES:
        hint = GAME.hint(puzzle.view, solving.legal(puzzle.view), Random(0))
        assert (action_of(hint["move"]), hint["equals"]) == (action_of(puzzle.best), [])
        verdict = solving.judge(puzzle.view, puzzle.best, wrong(puzzle))
        assert not verdict.solved
        assert verdict.reasons[0]["kind"] != "nearly equal"


def test_imagined_cards_are_exactly_the_hidden_ones():
    for seed in range(15):
        for _, match, _ in seeded_game(seed)[1][::5]:
            for seat in match.due.seats:
                real, dealt = match.state, imagine(match.view(seat), Random(seed))
                assert view_of(dealt, seat) == match.view(seat)
                cards = [sorted(sum(state["hands"], state["deck"])) for state in (real, dealt)]
                assert cards[0] == cards[1]


def test_play_outs_confirm_a_topple_and_not_the_move_that_ignores_it():
    game = Script().deal("7S KS 8S TH 9H 7H").play("play 7S", "play TH", "play 8S", "play 9H")
    view = game.match.view(0)
    assert PlayOuts(view, Random(0)).lead("throw KS 1", ["stop", "flip"])[0] > 0.05
    assert PlayOuts(view, Random(0)).lead("stop", ["throw KS 1"]) is None


def test_the_command_adds_puzzles_that_the_site_serves(tmp_path):
    call_command("make_puzzles", 1, seed="t", stdout=io.StringIO())
    made = MadePuzzle.objects.get()
    assert answer(Client(), stock.find(made.code)).json()["solved"]
    assert stock.near(1000, tried=stock.shipped()) == made.code
    assert not stock.add(made.data)
    with pytest.raises(CommandError, match="from 1 to"):
        call_command("make_puzzles", 0)
    with pytest.raises(CommandError, match="Cannot write"):
        call_command("make_puzzles", 1, out=tmp_path)


def test_looking_writes_nothing_and_the_page_holds_no_answer():
    page = Client().get("/puzzles/", follow=True)
    assert set(page.context["setup"]) == {"game", "players", "view", "legal"}
    assert 'property="og:description" content="Ваша башня: ' in page.text
    assert not User.objects.exists()
    assert Client().get("/puzzles/nothing/").status_code == 404


def test_only_the_first_attempt_counts_and_a_miss_ends_the_streak():
    client = Client()
    first, second = answer(client, PUZZLES[0]).json(), answer(client, PUZZLES[1]).json()
    assert (first["streak"], second["streak"]) == (1, 2)
    assert 1000 < first["rating"] < second["rating"]
    missed = answer(client, PUZZLES[2], wrong(PUZZLES[2])).json()
    assert (missed["solved"], missed["best"], missed["streak"]) == (False, PUZZLES[2].best, 0)
    assert missed["title"].startswith("Лучше")
    assert missed["reason"]
    again = answer(client, PUZZLES[2]).json()
    assert (again["solved"], again["change"], again["streak"]) == (True, None, 0)
    assert again["rating"] == missed["rating"] < second["rating"]
    assert Learner.objects.get().best_streak == 2


@pytest.mark.parametrize("move", ["", "play ZZ", "throw AS 9", "flip\0", "x" * 5000])
def test_an_illegal_move_is_refused_and_costs_nothing(move):
    refusal = answer(Client(), PUZZLES[0], move)
    assert (refusal.status_code, refusal.json()["error"]) == (422, "illegal_move")
    assert not User.objects.exists()


def test_the_next_puzzle_is_new_and_at_the_players_level():
    for rating in (1000, 1600):
        assert abs(stock.find(stock.near(rating, ())).rating - rating) <= 100
    *tried, last = stock.shipped()
    assert stock.near(1000, tried) == last
    assert stock.near(1000, stock.shipped(), but=last) != last


def test_a_guest_keeps_the_rating_on_registering_and_the_profile_shows_it(no_limits):
    client = Client()
    rating = answer(client, PUZZLES[0]).json()["rating"]
    client.post("/accounts/signup/", {"username": "Маша", "password1": PASSWORD})
    user = User.objects.get(username="Маша")
    assert (Learner.objects.get().user, progress.of(user).rating) == (user, rating)
    assert f"<dd>{rating}</dd>" in Client().get(user.get_absolute_url()).text


def test_signing_in_merges_attempts_and_a_peek_as_a_guest_mends_no_miss(no_limits):
    own, other = Client(), Client()
    own.post("/accounts/signup/", {"username": "Маша", "password1": PASSWORD})
    answer(own, PUZZLES[0], wrong(PUZZLES[0]))
    answer(other, PUZZLES[0])
    answer(other, PUZZLES[1])
    other.post("/accounts/login/", {"login": "Маша", "password": PASSWORD})
    learner = Learner.objects.get()
    assert (learner.user.username, learner.tried, learner.solved) == ("Маша", 2, 1)
    assert list(learner.user.puzzle_attempts.order_by("pk").values_list("solved")) == [
        (False,),
        (True,),
    ]


def test_attempts_are_exported_and_erased_with_the_account():
    player = guest()
    answer(browser_of(player), PUZZLES[0])
    data = personal_data.export(player.user)
    assert (data["coach"]["solved"], data["puzzle_attempts"][0]["move"]) == (1, PUZZLES[0].best)
    personal_data.erase(player.user)
    assert not Attempt.objects.exists()
    assert not Learner.objects.exists()
