"""The table says "stop" for the last one standing who has nothing left to gain."""

from dataclasses import replace

import pytest

from games.actions.acts import act
from games.actions.move import move
from games.actions.seating import join
from games.engine import records
from games.engine.cards import DECK_36
from games.models import Table
from games.rules.kon import GAME
from games.tables import history
from tests.rules.kon.scripts import Script
from tests.tables import open_table, pass_time, people, sitting

TWENTY = "TS TH 7S 7H 8H 9H"
ALONE = ("play TS", "stop", "play TH")


@pytest.mark.parametrize(
    ("top", "moves", "settled"),
    [
        ("AS TS 7S", ("play AS", "stop", "play TS"), True),
        (TWENTY, ALONE, True),
        # A rollback and the seven make 21.
        ("TS 6S 7S 7H 8H 9H TH", ("play TS", "stop", "flip"), False),
        # A flipped jack makes 21.
        ("TS 9S 7S", ("play TS", "stop", "play 9S"), False),
        # While anybody else plays on, the choice is the player's.
        ("AS TS 7S 7H 8H 9H", ("play AS", "play 7H", "play TS", "play 8H"), False),
        # Beaten by a 21 that wins a tie, with golden aces in reach and out of it.
        ("AS TS 7S AH 8H 9H", ("play AS", "play AH", "play TS", "flip", "stop"), True),
        ("AS TS 7S AH 6H 9H", ("play AS", "play 9H", "play TS", "play 6H", "stop"), True),
        ("AS TS 7S AH 6H 6D", ("play AS", "play 6H", "play TS", "rollback 6D 1", "stop"), False),
    ],
)
def test_it_is_settled_only_when_no_card_can_do_better(top, moves, settled):
    game = Script().deal(top).play(*moves)
    seat = game["turn"]
    assert game.match.view(seat)["settled"] == settled
    assert bool(GAME.prompt(game.match.state, seat, False)) == settled
    assert not game.match.view(1 - seat)["settled"]
    assert "flip" in game.legal()


def test_21_is_not_worth_playing_for_when_no_rival_has_a_chip_to_pay():
    game = Script(chips=1).deal("TS 9S JS").play("play TS", "stop")
    assert game.match.view(0)["settled"]


def alone_on_twenty(players, clock):
    code = open_table(players[:1], seats=2)
    deal = TWENTY.split() + [card for card in DECK_36 if card not in TWENTY]
    Table.objects.filter(code=code).update(repeated_deal=" ".join(deal))
    join(code, players[1])
    pass_time(clock, code, 2, players)
    for text, seat in zip(ALONE, (0, 1, 0), strict=True):
        move(code, players[seat], sitting(code).table.seq, text)
    return code


@pytest.mark.django_db
def test_the_table_says_stop_and_the_record_passes_the_referee(clock):
    players = people(2)
    code = alone_on_twenty(players, clock)
    pass_time(clock, code, 2, players)
    assert sitting(code).match.due.seats == (0,)
    pass_time(clock, code, 1, players)
    last = sitting(code).table.moves.get(index=4)
    assert (last.entry, last.actor) == ({"seat": 0, "move": "stop"}, "auto")
    act(code, players[1], "resign")
    assert records.outcome(history.record(sitting(code).table)).due.places == [1, 2]


@pytest.mark.django_db
def test_a_program_makes_its_own_move_however_long_it_thinks(clock):
    programs = [replace(player, by_token=True) for player in people(2)]
    code = alone_on_twenty(programs, clock)
    seq = sitting(code).table.seq
    pass_time(clock, code, 10, programs)
    move(code, programs[0], seq, "stop")
    assert sitting(code).table.moves.get(index=4).actor == "person"
