"""The hard level's plan: it counts cards and plans its own tower to the end of the round.

Moves are valued in chips, or in a game of so many rounds by what they do for the last count.
Rivals are not searched: each is a rough forecast of its final sum.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from games.engine.game import View
from games.rules.kon import ending, odds
from games.rules.kon.state import POINTS, TARGET, THROWABLE, points, round_limit

ENDS_AT_MOST = {16: 0.25, 17: 0.3, 18: 0.38, 19: 0.5, 20: 0.7, 21: 1.0}
"""The chance that a rival with a low tower collapses or stops on no more than this."""
RIVAL_COLLAPSES = 0.18
SETTLED = 18
"""From this sum up a rival seldom improves."""
SPARE_CARD = 0.03
"""The share of its chances that a seat gives up by handing a rival a fresh card."""
PLANNED_CARDS = 5
"""Larger hands are planned in part, to bound the time."""

VICTORY = 1000
"""In chips. They count too, so that a seat with no hope of first place plays for the next."""

Hand = tuple[str, ...]


class Prizes(NamedTuple):
    """What losing the round leaves, and what each other end adds to that or takes from it."""

    lost: float
    pot: float
    bonus: float
    fine: float


def choose(view: View, legal: Sequence[str]) -> str:
    return max(sorted(legal), key=plan_for(view).worth)


def plan_for(view: View) -> "Plan":
    return Plan(view, {rival: view["sums"][rival] for rival in odds.rivals(view, "playing")})


def _in_chips(view: View, toppled: int | None) -> Prizes:
    chips, seat = view["chips"], view["seat"]
    taken = 0 if toppled is None else min(1, chips[toppled])
    bonus = sum(stack > 0 for other, stack in enumerate(chips) if other != seat)
    return Prizes(taken, view["pot"], bonus, min(1, chips[seat]))


def _by_last_count(view: View, playing: Sequence[int], toppled: int | None) -> Prizes:
    seat, sums = view["seat"], view["sums"]
    if toppled is not None:
        view = _after_topple(view, toppled, seat)

    def worth(view: View, winner: int | None, ochko: bool = False) -> float:
        chips = ending.paid(view, winner, ochko)
        return VICTORY * ending.chances(chips, view["round"], view["options"])[seat] + chips[seat]

    stopped = sorted(odds.rivals(view, "stopped"), key=lambda s: (s - view["first"]) % len(sums))
    winners = [*playing, *sorted(stopped, key=lambda s: -sums[s])[:1]]

    def losing(view: View) -> float:
        return fmean(worth(view, rival) for rival in winners) if winners else worth(view, None)

    lost, won = losing(view), worth(view, seat)
    fines = [lost - losing(_after_topple(view, seat, rival)) for rival in playing]
    return Prizes(lost, won - lost, worth(view, seat, ochko=True) - won, fmean(fines or [0]))


def _after_topple(view: View, owner: int, thrower: int) -> View:
    chips, taken = list(view["chips"]), min(1, view["chips"][owner])
    chips[owner] -= taken
    chips[thrower] += taken
    return view | {"chips": chips}


class Plan:
    """The chips that the seat can expect while the playing rivals stand on the given sums."""

    def __init__(self, view: View, playing: dict[int, int], toppled: int | None = None) -> None:
        self.view, self.playing = view, playing
        self.unseen, cards = odds.unseen(view), odds.flippable(view)
        self.flips = [(POINTS[r], r == "A", n / cards.total()) for r, n in sorted(cards.items())]
        if round_limit(view["options"]):
            self.prizes = _by_last_count(view, list(playing), toppled)
        else:
            self.prizes = _in_chips(view, toppled)
        self.landings: defaultdict[Hand, dict[tuple[int, int], float]] = defaultdict(dict)
        self.prospects: dict[int, tuple[float, float]] = {}
        self.others: dict[tuple[tuple[int, int], ...], Plan] = {}

    def worth(self, move: str) -> float:
        view, (action, *rest) = self.view, move.split()
        total, aces = view["sums"][view["seat"]], odds.own_aces(view)
        lost = self.prizes.lost
        if action == "stop":
            # With nothing to win, any try is better than giving up.
            return lost + (self._stopping(total) or -0.001)
        kept = sorted(card[0] for card in view["hand"] if card not in rest)
        hand = tuple(kept[-PLANNED_CARDS:])
        if action == "flip":
            return lost + self._flipping(total, aces, hand)
        step = -POINTS["6"] if action == "rollback" else points(rest[0])
        target = view["seat"] if action == "play" else int(rest[1])
        if target == view["seat"]:
            return lost + self._landing(total + step, aces + (rest[0][0] == "A"), hand)
        playing = self.playing | {target: self.playing[target] + step}
        if playing[target] <= TARGET:
            return lost + self._with(playing)._landing(total, aces, hand) * (1 - SPARE_CARD) - 0.01
        del playing[target]
        after = self._with(playing, toppled=target)
        return after.prizes.lost + after._landing(total, aces, hand)

    def _with(self, playing: dict[int, int], toppled: int | None = None) -> "Plan":
        key = tuple(playing.items())
        if key not in self.others:
            self.others[key] = Plan(self.view, playing, toppled)
        return self.others[key]

    def _flipping(self, total: int, aces: int, hand: Hand) -> float:
        known, worth = self.landings[hand], 0.0
        for step, is_ace, share in self.flips:
            found = known.get((total + step, aces + is_ace))
            if found is None:
                found = self._landing(total + step, aces + is_ace, hand)
            worth += share * found
        return worth

    def _landing(self, total: int, aces: int, hand: Hand) -> float:
        """The worth of a tower that has to stand through the rivals' turns."""
        known = self.landings[hand]
        if (worth := known.get((total, aces))) is not None:
            return worth
        if odds.is_golden(self.view, total, aces):
            worth = self.prizes.pot
        elif total > TARGET:
            worth = 0.0
        else:
            stands, stopping = self._prospects(total)
            best = max(stopping, self._flipping(total, aces, hand))
            for step, is_ace, rest in _plays(hand):
                if step > 0 or total > 10:
                    best = max(best, self._landing(total + step, aces + is_ace, rest))
            worth = stands * best - (1 - stands) * self.prizes.fine
        known[total, aces] = worth
        return worth

    def _prospects(self, total: int) -> tuple[float, float]:
        if total not in self.prospects:
            self.prospects[total] = self._survival(total), self._stopping(total)
        return self.prospects[total]

    def _survival(self, total: int) -> float:
        """The chance that no playing rival holds a card that topples this sum."""
        if total <= TARGET - POINTS["6"]:
            return 1.0
        cards = self.unseen.total()
        harmless = cards - sum(self.unseen[r] for r in THROWABLE if total + POINTS[r] > TARGET)
        chance = 1.0
        for held in range(sum(self.view["hand_sizes"][rival] for rival in self.playing)):
            chance *= max(harmless - held, 0) / (cards - held)
        return chance

    def _stopping(self, total: int) -> float:
        if not odds.leads_the_stopped(self.view, total):
            return 0.0
        worth = self.prizes.pot + self.prizes.bonus * (total == TARGET)
        for rival, theirs in self.playing.items():
            allowed = total if odds.beats(self.view, total, rival, total) else total - 1
            if theirs > allowed:
                worth *= RIVAL_COLLAPSES / 3
            elif theirs >= SETTLED:
                worth *= max(ENDS_AT_MOST[allowed], 0.7)
            else:
                worth *= ENDS_AT_MOST.get(allowed, RIVAL_COLLAPSES)
        return worth


@lru_cache(maxsize=2048)
def _plays(hand: Hand) -> list[tuple[int, bool, Hand]]:
    """For each card: what it adds, whether it is an ace, and the rest. A six goes either way."""
    plays = []
    for rank in dict.fromkeys(hand):
        index = hand.index(rank)
        rest = hand[:index] + hand[index + 1 :]
        plays.append((POINTS[rank], rank == "A", rest))
        if rank == "6":
            plays.append((-POINTS[rank], False, rest))
    return plays
