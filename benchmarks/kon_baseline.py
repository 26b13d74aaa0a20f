"""The yardstick for Kon's expert: flat Monte Carlo over sampled hidden cards.

Each legal move is played out to the end of the round by a careful heuristic in every seat, on the
same samples, and the move that leaves the most chips is made.
"""

from collections.abc import Sequence
from random import Random

import numpy as np

from games.engine.game import View
from games.rules.kon.expert import table as t
from games.rules.kon.expert.features import ante_of, beats
from games.rules.kon.expert.table import Row
from games.rules.kon.state import TARGET
from training import kon_simulator as simulator
from training.kon_compiled import compiled, lean, require_numba

PLAY_OUTS = 1000
CONTENT_WITH = 17
SAFE_TO_FLIP = TARGET - t.WORTH[t.ACE]
LONGEST_PLAY_OUT = 64


def monte_carlo(view: View, legal: Sequence[str], rng: Random) -> str:
    """The play-outs are shared among the legal moves."""
    require_numba()
    moves = {t.action_of(move): move for move in legal}
    table, actions = np.array(t.from_view(view), np.int16), np.array(list(moves))
    chips = _play_out(table, actions, -(-PLAY_OUTS // len(moves)), rng.getrandbits(31))
    return moves[actions[chips.argmax()]]


@compiled
def _play_out(table: Row, actions: Row, samples: int, seed: int) -> Row:
    np.random.seed(seed)
    me, chips = table[t.TURN], np.zeros(len(actions))
    world, game = table.copy(), table.copy()
    for _ in range(samples):
        simulator.copy(table, world)
        for rival in range(table[t.SEATS]):
            if rival != me:
                world[t.HELD + rival] = 0
                for _card in range(table[t.HELD + rival]):
                    simulator.give(world, rival, simulator.next_rank(world, np.random.random()))
        luck = np.random.random(LONGEST_PLAY_OUT)
        for index in range(len(actions)):
            simulator.copy(world, game)
            chips[index] += _finish_round(game, me, actions[index], luck)
    return chips


@lean
def _finish_round(game: Row, me: int, action: int, luck: Row) -> float:
    """My chips afterwards; staying in the game is worth an ante, and a rival's staying costs."""
    cards = 0
    while True:
        coming = simulator.NO_CARD
        if action == t.FLIP or action >= t.AIMED:
            coming = simulator.next_rank(game, luck[cards % len(luck)])
            cards += 1
        simulator.advance(game, action, coming)
        if game[t.TURN] == t.NOBODY:
            break
        action = _careful(game)
    if game[t.STATUS + me] == t.OUT:
        return 0.0
    living = 0
    for seat in range(game[t.SEATS]):
        living += game[t.STATUS + seat] != t.OUT
    whole = game[t.POT] + ante_of(game, game[t.ROUND]) * game[t.SEATS]
    return game[t.CHIPS + me] + whole / living


@lean
def _careful(table: Row) -> int:
    """Topple what can be toppled, stop from 17, and risk a flip only when already beaten."""
    me = table[t.TURN]
    total, hand = table[t.SUM + me], t.HAND + me * t.RANKS
    if table[hand + t.ACE] and table[t.TOWER + me * t.RANKS + t.ACE] and total == t.WORTH[t.ACE]:
        return t.PLAY + t.ACE
    alone, behind = True, False
    for rival in range(table[t.SEATS]):
        if table[t.STATUS + rival] == t.STOPPED:
            behind |= beats(table, rival, me)
        elif table[t.STATUS + rival] == t.PLAYING and rival != me:
            alone = False
            for aim in range(t.ROLLBACK):
                rank = t.AIMED_RANKS[aim]
                if table[hand + rank] and table[t.SUM + rival] + t.WORTH[rank] > TARGET:
                    return t.AIMED + rival * t.AIMS + aim
    best, reach = simulator.NO_CARD, total
    for rank in range(t.RANKS):
        if table[hand + rank] and reach < total + t.WORTH[rank] <= TARGET:
            best, reach = rank, total + t.WORTH[rank]
    if reach == TARGET and best != simulator.NO_CARD:
        return t.PLAY + best
    if not behind and (alone or total >= CONTENT_WITH):
        return t.STOP
    can_flip = simulator.next_rank(table, 0.0) != simulator.NO_CARD
    if can_flip and total <= SAFE_TO_FLIP and reach < TARGET - 1:
        return t.FLIP
    if best != simulator.NO_CARD:
        return t.PLAY + best
    return t.FLIP if behind and can_flip else t.STOP
