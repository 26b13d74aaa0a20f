"""The three levels. Each sees only its seat's view."""

import math
from collections.abc import Sequence
from random import Random

from games.engine.game import View
from games.rules.durak import endgame, rollouts
from games.rules.durak.state import beats, rank, unbeaten

CARELESS_SHARE = 0.35
TRUMP_COST = 9
QUEEN = rank("Q")
CANDIDATES = 5
ROLLOUTS = 400
"""For a choice, shared among the candidates and divided by the number of players."""
SURE = 0.8
"""Standard errors by which a move must lead before it replaces the thrifty one."""


def choose(bot: str, view: View, legal: Sequence[str], rng: Random) -> str:
    if len(legal) == 1:
        return legal[0]
    if bot == "hard":
        return _searching(view, legal, rng)
    if bot == "easy" and rng.random() < CARELESS_SHARE:
        return rng.choice([move for move in legal if move != "take"])
    return thrifty(view, legal)


def cost(card: str, trump: str) -> int:
    return rank(card) + TRUMP_COST * (card[1] == trump)


def thrifty(view: View, legal: Sequence[str]) -> str:
    """Spend the cheapest cards, and keep trumps and high cards while the deck lasts."""
    if view["seat"] == view["defender"]:
        return _defence(view, legal)
    if not view["table"]:
        return min(_single_cards(legal), key=lambda move: _lead_cost(view, move[-2:]))
    if not view["deck"]:
        dearest = 2 * TRUMP_COST
    else:
        dearest = QUEEN if view["deck"] > rollouts.LATE_DECK else TRUMP_COST - 1
    throws = [] if _awaits_defence(view) else _cheapest_first(view, legal)
    return throws[0] if throws and cost(throws[0][-2:], view["trump"]) <= dearest else "pass"


def _awaits_defence(view: View) -> bool:
    """A thrower loses nothing by passing now: the defender's answer asks everybody again."""
    return not view["taking"] and bool(unbeaten(view["table"]))


def _single_cards(legal: Sequence[str]) -> list[str]:
    return [move for move in legal if move.startswith("beat") or move.count(" ") == 1]


def _cheapest_first(view: View, legal: Sequence[str]) -> list[str]:
    return sorted(_single_cards(legal), key=lambda move: (cost(move[-2:], view["trump"]), move))


def _lead_cost(view: View, card: str) -> tuple[float, str]:
    fellows = sum(other[0] == card[0] and other[1] != view["trump"] for other in view["hand"])
    return cost(card, view["trump"]) - 1.2 * fellows, card


def _defence(view: View, legal: Sequence[str]) -> str:
    trump, hand, plan = view["trump"], list(view["hand"]), []
    transfers = [move for move in _cheapest_first(view, legal) if move.startswith("transfer")]
    if transfers and transfers[0][-1] != trump:
        return transfers[0]
    for attack in sorted(unbeaten(view["table"]), key=lambda card: -cost(card, trump)):
        covers = [card for card in hand if beats(card, attack, trump)]
        if not covers:
            return transfers[0] if transfers else "take"
        cover = min(covers, key=lambda card: cost(card, trump))
        hand.remove(cover)
        plan.append(f"beat {attack} {cover}")
    return plan[0]


def _searching(view: View, legal: Sequence[str], rng: Random) -> str:
    usual = thrifty(view, legal)
    if "pass" in legal and _awaits_defence(view):
        return usual
    declines = [move for move in legal if " " not in move]
    moves = list(dict.fromkeys([usual, *declines, *_cheapest_first(view, legal)]))
    players = view["out_in"].count(None)
    if players == 2 and not view["deck"]:
        transfers = view["options"]["variant"] == "perevodnoy"
        moves = endgame.best_moves(rollouts.guess(view, rng), view["seat"], moves, transfers)
        return _best_on_average(view, moves, 2, rng)
    moves = moves[:CANDIDATES]
    return _best_on_average(view, moves, ROLLOUTS // players // len(moves), rng)


def _best_on_average(view: View, moves: Sequence[str], guesses: int, rng: Random) -> str:
    """The first move, unless another does clearly better over the same guessed worlds."""
    if len(moves) == 1:
        return moves[0]
    seat = view["seat"]
    worlds = [rollouts.guess(view, rng) for _ in range(guesses)]
    results = {
        move: [rollouts.outcome(rollouts.after(world, seat, move), seat) for world in worlds]
        for move in moves
    }

    def lead(move: str) -> float:
        gains = [new - old for new, old in zip(results[move], results[moves[0]], strict=True)]
        return sum(gains) - SURE * math.sqrt(sum(gain * gain for gain in gains))

    return max(moves, key=lead)
