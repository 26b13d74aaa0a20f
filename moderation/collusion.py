"""Signs that two players help each other. They are evidence for a moderator, and no more.

Each sign compares how a player treats one rival with how they treat everybody else, and is
the chance that honest play would look at least that lopsided.
"""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from core.types import Json
from games.engine.game import Game

COUNTS = ("games", "ahead", "behind", "chances", "spared")
Pair = tuple[int, int]
Counts = Mapping[Pair, Counter[str]]
FEWEST_GAMES = 5
UNLIKELY = 0.0005
OFTEN_TIMES = 3
PRIOR_WEIGHT = 10


@dataclass(frozen=True)
class Sign:
    kind: str
    player: int
    rival: int
    seen: int
    out_of: int
    expected: float
    chance: float


def counts_of(game: Game[Any], moves: Iterable[tuple[Any, Json]], places: Sequence[int]) -> Counts:
    """By seat and rival seat, from each move with the state before it."""
    counts: defaultdict[Pair, Counter[str]] = defaultdict(Counter)
    for seat, rival in itertools.permutations(range(len(places)), 2):
        counts[seat, rival].update(
            games=1,
            ahead=int(places[seat] < places[rival]),
            behind=int(places[seat] > places[rival]),
        )
    for state, entry in moves:
        blows = game.blows(state, entry["seat"])
        struck = [rival for rival, ways in blows.items() if entry["move"] in ways]
        # Toppling one rival is not sparing another.
        for rival in struck or blows:
            counts[entry["seat"], rival].update(chances=1, spared=int(not struck))
    return counts


def signs(pairs: Counts, totals: Mapping[int, Counter[str]]) -> list[Sign]:
    """`totals` sums each player's counts over all of their rivals."""
    site: Counter[str] = Counter()
    for total in totals.values():
        site.update(total)
    found = []
    for (player, rival), pair in pairs.items():
        own, theirs = totals[player], totals[rival]
        usual = (site["spared"] + 1) / (site["chances"] + 2)
        spares = _rate(own["spared"] - pair["spared"], own["chances"] - pair["chances"], usual)
        found.append(_sign("spares", player, rival, pair["spared"], pair["chances"], spares))
        mine = _rate(
            own["ahead"] - pair["ahead"],
            own["ahead"] + own["behind"] - pair["ahead"] - pair["behind"],
            0.5,
        )
        rivals = _rate(
            theirs["ahead"] - pair["behind"],
            theirs["ahead"] + theirs["behind"] - pair["ahead"] - pair["behind"],
            0.5,
        )
        loses = rivals * (1 - mine) / (rivals * (1 - mine) + mine * (1 - rivals))
        found.append(
            _sign("feeds", player, rival, pair["behind"], pair["ahead"] + pair["behind"], loses)
        )
        share = theirs["games"] / max(1, site["games"] - own["games"])
        if player < rival and pair["games"] >= OFTEN_TIMES * share * own["games"]:
            found.append(_sign("together", player, rival, pair["games"], own["games"], share))
    notable = [
        s
        for s in found
        if s.chance < UNLIKELY and pairs[s.player, s.rival]["games"] >= FEWEST_GAMES
    ]
    return sorted(notable, key=lambda sign: sign.chance)


def _rate(hits: int, tries: int, usual: float) -> float:
    return (hits + PRIOR_WEIGHT * usual) / (tries + PRIOR_WEIGHT)


def _sign(kind: str, player: int, rival: int, seen: int, out_of: int, rate: float) -> Sign:
    return Sign(kind, player, rival, seen, out_of, out_of * rate, _at_least(seen, out_of, rate))


def _at_least(hits: int, tries: int, rate: float) -> float:
    """The binomial tail, where it is small enough to matter."""
    if hits <= tries * rate or not 0 < rate < 1:
        return 1.0

    def exactly(count: int) -> float:
        ways = math.lgamma(tries + 1) - math.lgamma(count + 1) - math.lgamma(tries - count + 1)
        return math.exp(ways + count * math.log(rate) + (tries - count) * math.log(1 - rate))

    return sum(map(exactly, range(hits, min(tries, hits + 200) + 1)))
