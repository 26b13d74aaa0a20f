"""Finding puzzles in self-play: positions where one move is clearly the best."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from random import Random
from typing import TypeVar

from games.engine.game import Json, View
from games.engine.match import Match
from games.engine.selfplay import play_out
from games.rules.kon import GAME, bots, odds, planner
from games.rules.kon.coach import facts, reasons
from games.rules.kon.coach.playouts import PlayOuts
from games.rules.kon.expert.judge import expert, surely_collapses
from games.rules.kon.expert.table import action_of
from games.rules.kon.state import TARGET

CLEAR = 0.12
"""The share of the round's stake by which the best move must lead every other."""
PLAYERS = ("easy", "medium", "careful", "gambler", "bully", "expert")
SOLVERS = ("easy", "medium", "careful", "gambler", "bully")
SEATS = {2: 7, 3: 6, 4: 4, 5: 2, 6: 1}
THEMES = {
    "topple": 3, "stop": 4, "risk": 2, "patience": 3, "build": 3, "finish": 1, "retreat": 2,
    "push": 2,
}  # fmt: skip
"""With `SEATS`, how many of each kind there are to one another.

Rolling a rival back is not among them: in self-play it was never clearly the best move.
"""
SLACK = 6
"""How many puzzles a theme or a seat count may be ahead of its share."""
LONGEST_HAND = 5
Kind = TypeVar("Kind")


def make(seed: str) -> Iterator[Json]:
    """Puzzles without end, the same for the same seed. Each holds a view and no hidden card."""
    rng, seen = Random(seed), set()
    themes, sizes = Counter[str](), Counter[int]()
    for number in count():
        seats = rng.choices(list(SEATS), list(SEATS.values()))[0]
        match = Match.begin(GAME, seats, rng.choice(GAME.presets).options)
        used_round = 0
        for _, now, _ in play_out(match, rng.choices(PLAYERS, k=seats), f"{seed} {number}"):
            if now.over or any(status == "out" for status in now.state["status"]):
                # With empty seats a puzzle would be a smaller one on a cluttered table.
                break
            if not now.due.seats or now.state["round"] == used_round:
                continue
            if _is_ahead(sizes, SEATS, seats):
                break
            view, legal = now.view(now.due.seats[0]), now.legal(now.due.seats[0])
            if not _is_worth_asking(view) or _gist(view) in seen:
                continue
            wanted = [theme for theme in THEMES if not _is_ahead(themes, THEMES, theme)]
            if puzzle := examine(view, legal, rng, wanted):
                seen.add(_gist(view))
                themes[puzzle["theme"]] += 1
                sizes[seats] += 1
                used_round = view["round"]
                yield puzzle


def examine(
    view: View, legal: Sequence[str], rng: Random, themes: Sequence[str] = tuple(THEMES)
) -> Json | None:
    """The position as a puzzle, if the network and the play-outs both find one best move."""
    advice = expert().advise(view, legal)
    best = advice.move
    distinct = {action_of(move): move for move in legal if not surely_collapses(view, move)}
    others = [move for action, move in distinct.items() if action != action_of(best)]
    if len(others) < 2:
        return None
    gap = min(advice.costs[move] for move in others) / advice.stake
    if gap < CLEAR or (theme := theme_of(view, best)) not in themes:
        return None
    if not any(point.good for point in reasons.points_of(view, best)) and theme != "risk":
        return None
    confirmed = PlayOuts(view, rng).lead(best, others)
    if confirmed is None or confirmed[0] < CLEAR / 2 * advice.stake:
        return None
    return {
        "view": view,
        "best": best,
        "theme": theme,
        "rating": grade(view, legal, best, gap),
        "lead": round(confirmed[0], 4),
        "deals": confirmed[1],
    }


def theme_of(view: View, best: str) -> str:
    if best == "stop":
        return "stop"
    if best == "flip":
        return "risk" if odds.collapse_risk(view) else "patience"
    card = facts.landing(view, best)
    if card.verb == "rollback":
        return "retreat" if card.target == view["seat"] else "rollback"
    if card.verb == "throw":
        return "topple" if card.outcome == "falls" else "push"
    return "finish" if card.total >= TARGET else "build"


def grade(view: View, legal: Sequence[str], best: str, gap: float) -> int:
    """Harder when the simple bots and the planner miss it, with more moves and a smaller lead."""
    tries = [bots.choose(bot, view, legal, Random(n)) for bot in SOLVERS for n in range(4)]
    missed = sum(action_of(move) != action_of(best) for move in tries) / len(tries)
    unplanned = action_of(planner.choose(view, legal)) != action_of(best)
    choices = len({action_of(move) for move in legal})
    rating = 700 + 600 * missed + 300 * unplanned + 25 * min(choices, 12) + 200 * CLEAR / gap
    return round(rating / 10) * 10


def _is_worth_asking(view: View) -> bool:
    return (
        max(view["sums"]) > 10
        and 0 < len(view["hand"]) <= LONGEST_HAND
        and view["deck"] > 0
        and odds.leads_the_stopped(view, TARGET)
    )


def _gist(view: View) -> tuple[object, ...]:
    """What makes two positions the same puzzle to a person."""
    rivals = [
        (status, view["sums"][s])
        for status in ("playing", "stopped")
        for s in odds.rivals(view, status)
    ]
    hand = sorted(card[0] for card in view["hand"])
    return view["sums"][view["seat"]], *hand, *sorted(rivals)


def _is_ahead(made: Counter[Kind], shares: dict[Kind, int], kind: Kind) -> bool:
    return made[kind] >= SLACK + 1.15 * made.total() * shares[kind] / sum(shares.values())
