"""The bots of rated games: who is picked, what beating them is worth, and how they vary."""

import json
from collections import Counter
from datetime import UTC, datetime
from itertools import pairwise
from random import Random

import pytest
from django.utils import translation

from benchmarks.bot_ratings import fit
from games.actions import advance
from games.actions.create import Order, create
from games.engine import registry
from games.engine.match import Match
from ladder import bots, ladders
from ladder.facts import Computer, Facts
from ladder.ledger import Ledger
from tests.ladder.test_rated import give_up, tap
from tests.tables import browser_of, person, play, sitting

NOON = datetime(2026, 3, 2, 12, tzinfo=UTC)
every_ladder = pytest.mark.parametrize("key", ladders.ladders())


def after(key, rivals, outcomes):
    """A player's rating after finishing first or last among these bots."""
    ledger, seats = Ledger(), 1 + len(rivals)
    rated = {seat: bots.ratings(key)[bot] for seat, bot in enumerate(rivals, 1)}
    computer = Computer(key, rated, bots.ceiling(key, rivals))
    for number, won in enumerate(outcomes):
        places = [1, *[2] * len(rivals)] if won else [seats, *[1] * len(rivals)]
        result = {"places": places, "leavers": [], "moves": [1] * seats, "figures": [{}] * seats}
        game = Facts(
            number, False, key, "rated", "", "", None, NOON, NOON, {0: 7}, result, computer
        )
        ledger.count(game)
        change = ledger.results[number, 7].computer_change
        assert change >= 0 if won else change <= 0
    return ledger.computer_ratings[key, "", 7]


@every_ladder
def test_every_bot_is_measured_and_the_levels_are_in_order(key):
    game, rated = ladders.ladders()[key].game, bots.ratings(key)
    assert rated.keys() == {*game.rungs, *game.styles}
    assert list(game.levels) == sorted(game.levels, key=rated.get)


@every_ladder
def test_rungs_are_close_and_well_known(key):
    rungs = sorted(bots.ratings(key).values())
    assert max(higher - lower for lower, higher in pairwise(rungs)) <= 350
    measured = json.loads(bots.MEASUREMENTS.read_text())[key]
    assert measured["bots"] == fit(measured["line_ups"])
    assert max(bot["margin"] for bot in measured["bots"].values()) <= 150


def test_a_blend_makes_its_share_of_moves_as_the_next_level(monkeypatch):
    game, rng = registry.find("chess"), Random(0)
    monkeypatch.setattr(type(game), "choose", lambda _game, level, *_given: level)
    levels = Counter(game.bot_move("medium+25", {}, [], rng) for _move in range(1000))
    assert levels.keys() == {"medium", "hard"} and 200 < levels["hard"] < 300


@pytest.mark.django_db
def test_a_blend_plays_under_its_levels_name_and_its_own_rating():
    code = create(person("Анна"), Order("draughts", 2, {}, ["easy+33"], rated=True)).table.code
    if (now := sitting(code)).seats[0].user:
        play(code, now.match.legal(0)[0])
    (bot,), job = (seat for seat in now.seats if seat.bot), advance.advance(code)
    assert job.work(*job.arguments) in sitting(code).match.legal(bot.index)
    with translation.override("en"):
        assert (bot.name, bot.rating) == ("Novice +33", bots.ratings("draughts")["easy+33"])


@every_ladder
@pytest.mark.slow
def test_a_thousand_wins_over_the_weakest_bot_rank_below_an_even_score_with_the_strongest(key):
    game, rated = ladders.ladders()[key].game, bots.ratings(key)
    honest = after(key, [game.levels[-1]], [False, True] * 150)
    assert abs(honest.shown - rated[game.levels[-1]]) < 50
    assert not honest.provisional
    for seats in {game.seat_counts[0], game.seat_counts[-1]}:
        farmer = after(key, [min(rated, key=rated.get)] * (seats - 1), [True] * 1000)
        assert farmer.standing < honest.standing


def test_a_few_lucky_games_do_not_establish_a_rating():
    assert after("kon", ["hard", "expert"], [True] * 9).provisional
    assert not after("kon", ["hard", "expert"], [True] * 10).provisional


def test_wins_over_the_top_level_have_no_ceiling():
    assert after("kon", ["expert"], [True] * 100).shown > bots.ratings("kon")["expert"] + 400


@every_ladder
def test_rivals_are_near_and_worth_beating(key):
    levels, rated, rng = ladders.ladders()[key].game.levels, bots.ratings(key), Random(1)

    def usual(rating, aim):
        picks = Counter(bots.pick(key, rating, aim, 1, rng)[0] for _tap in range(200))
        return rated[picks.most_common(1)[0][0]]

    for level in levels:
        assert abs(usual(rated[level], rated[level]) - rated[level]) < bots.VARIETY
    assert usual(5000, 0) == rated[levels[-1]]


def test_a_table_of_kon_has_different_bots_and_changes():
    tables = {tuple(bots.pick("kon", 1500, 1500, 2, Random(seed))) for seed in range(30)}
    assert len(tables) > 5
    assert all(one != other for one, other in tables)


@pytest.mark.django_db
def test_a_run_of_losses_soon_brings_a_weaker_rival(monkeypatch):
    monkeypatch.setattr("ladder.rated.SystemRandom", lambda: Random(0))
    browser = browser_of(person("Анна"))
    games = [sitting(give_up(tap(browser, "chess"))) for _game in range(7)]
    rivals = [seat.bot for game in games for seat in game.seats if seat.bot]
    first, last = (bots.ratings("chess")[rivals[at]] for at in (0, -1))
    assert abs(first - 1500) < 200 and last < first - 700


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
@pytest.mark.parametrize("name", ["chess", "draughts", "ugolki"])
@pytest.mark.slow
def test_a_bot_leaves_a_line_that_is_replayed_within_the_opening(name, level):
    game = registry.find(name)
    match, first, replays = Match.begin(game, 2, {}), Random(0), [Random(1), Random(2)]
    while replays:
        assert match.position["length"] < 24
        (seat,) = match.due.seats
        view, legal = match.view(seat), match.legal(seat)
        move = game.choose(level if seat else "medium", view, legal, first)
        if seat:
            replays = [rng for rng in replays if game.choose(level, view, legal, rng) == move]
        match, _events = match.after({"seat": seat, "move": move})


@pytest.mark.django_db
def test_nothing_that_a_player_can_know_decides_a_bots_move():
    order = Order("ugolki", 2, {}, ["medium"], rated=True)
    code = create(person("Анна"), order).table.code
    if (now := sitting(code)).seats[0].user:
        play(code, now.match.legal(0)[0])
    job = advance.advance(code)
    assert len({job.work(*job.arguments) for _again in range(100)}) > 1
