"""What every game must do, whichever it is."""

import itertools
import json
from random import Random

import pytest

from games.engine import delta, records, registry
from games.engine.match import Match
from games.engine.selfplay import at_random, play_out
from games.engine.texts import Refusal

pytestmark = pytest.mark.parametrize("name", registry.names())


def random_game(name, seed, entries=150):
    game = registry.find(name)
    seats = Random(seed).choice(game.seat_counts)
    opening = Match.begin(game, seats, {})
    steps = play_out(opening, [at_random] * seats, str(seed))
    return opening, list(itertools.islice(steps, entries))


def stored(value):
    """As PostgreSQL gives it back: plain JSON with the keys in another order."""
    return json.loads(json.dumps(value, sort_keys=True))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_the_referee_and_the_stored_deltas_arrive_where_the_game_did(name, seed):
    opening, steps = random_game(name, seed)
    folded, before = stored(opening.position), opening
    for entry, match, events in steps:
        resumed, again = Match(match.game, stored(before.position)).after(entry)
        assert (stored(resumed.position), stored(again)) == (stored(match.position), stored(events))
        delta.apply(folded, stored(delta.between(before.position, match.position)))
        assert folded == stored(match.position)
        before = match
    record = {"format": 1, "game": name, "seats": opening.seats, "log": [s[0] for s in steps]}
    assert records.outcome(record).position == before.position


def test_a_seat_that_is_due_has_distinct_moves_that_all_work(name):
    for _entry, match, _events in random_game(name, 7)[1][::10]:
        for seat in match.due.seats:
            legal = match.legal(seat)
            assert legal
            assert len(set(legal)) == len(legal)
            assert match.game.safe_move(match.view(seat), legal) in legal
            for move in legal[:30]:
                match.after({"seat": seat, "move": move})


@pytest.mark.slow
def test_a_mangled_move_is_played_or_refused_in_words(name):
    rng, refused = Random(1), 0
    for _entry, match, _events in random_game(name, 3)[1][::5]:
        for seat, _ in itertools.product(match.due.seats, range(30)):
            letters = list(rng.choice(match.legal(seat)))
            start = rng.randrange(len(letters))
            letters[start : start + rng.randrange(4)] = rng.choices(
                "019 -:/%aehqSTA+_", k=rng.randrange(4)
            )
            try:
                match.after({"seat": seat, "move": "".join(letters)})
            except Refusal as refusal:
                refused += 1
                assert len(str(refusal)) > 10
    assert refused


def test_every_bot_makes_a_legal_move_from_its_view(name):
    match = next(m for _, m, _ in random_game(name, 5, 12)[1][::-1] if m.due.seats)
    seat = match.due.seats[0]
    for bot in [*match.game.levels, *match.game.styles]:
        move = match.game.choose(bot, stored(match.view(seat)), match.legal(seat), Random(0))
        assert move in match.legal(seat)
