"""The hard level's plan: it counts cards and plans its own tower to the end of the round.

Moves are valued in chips. Rivals are not searched: each is a rough forecast of its final sum.
"""

from collections.abc import Sequence
from functools import cache

from games.engine.game import View
from games.rules.kon import odds
from games.rules.kon.state import POINTS, TARGET, THROWABLE, points

ENDS_AT_MOST = {16: 0.25, 17: 0.3, 18: 0.38, 19: 0.5, 20: 0.7, 21: 1.0}
"""The chance that a rival with a low tower collapses or stops on no more than this."""
RIVAL_COLLAPSES = 0.18
SETTLED = 18
"""From this sum up a rival seldom improves."""
SPARE_CARD = 0.03
"""The share of its chances that a seat gives up by handing a rival a fresh card."""
PLANNED_CARDS = 5
"""Larger hands are planned in part, to bound the time."""

Hand = tuple[str, ...]


def choose(view: View, legal: Sequence[str]) -> str:
    playing = {rival: view["sums"][rival] for rival in odds.rivals(view, "playing")}
    plan = Plan(view, playing)
    return max(sorted(legal), key=plan.worth)


class Plan:
    """The chips that the seat can expect while the playing rivals stand on the given sums."""

    def __init__(self, view: View, playing: dict[int, int]) -> None:
        self.view, self.playing = view, playing
        self.unseen, cards = odds.unseen(view), odds.flippable(view)
        self.flips = [(rank, count / cards.total()) for rank, count in sorted(cards.items())]
        self.bonus = sum(chips > 0 for s, chips in enumerate(view["chips"]) if s != view["seat"])
        self.best = cache(self._best)
        self.stopping = cache(self._stopping)
        self.survival = cache(self._survival)

    def worth(self, move: str) -> float:
        view, (action, *rest) = self.view, move.split()
        total, aces = view["sums"][view["seat"]], odds.own_aces(view)
        if action == "stop":
            # With nothing to win, any try is better than giving up.
            return self.stopping(total) or -0.001
        kept = sorted(card[0] for card in view["hand"] if card not in rest)
        hand = tuple(kept[-PLANNED_CARDS:])
        if action == "flip":
            return self._flipping(total, aces, hand)
        step = -POINTS["6"] if action == "rollback" else points(rest[0])
        target = view["seat"] if action == "play" else int(rest[1])
        if target == view["seat"]:
            return self._landing(total + step, aces + (rest[0][0] == "A"), hand)
        playing = self.playing | {target: self.playing[target] + step}
        if playing[target] <= TARGET:
            return Plan(view, playing)._landing(total, aces, hand) * (1 - SPARE_CARD) - 0.01
        del playing[target]
        taken: int = min(1, view["chips"][target])
        return taken + Plan(view, playing)._landing(total, aces, hand)

    def _best(self, total: int, aces: int, hand: Hand) -> float:
        choices = [self.stopping(total), self._flipping(total, aces, hand)]
        for index, rank in enumerate(hand):
            rest = hand[:index] + hand[index + 1 :]
            choices.append(self._landing(total + POINTS[rank], aces + (rank == "A"), rest))
            if rank == "6" and total > 10:
                choices.append(self._landing(total - POINTS[rank], aces, rest))
        return max(choices)

    def _flipping(self, total: int, aces: int, hand: Hand) -> float:
        return sum(
            share * self._landing(total + POINTS[rank], aces + (rank == "A"), hand)
            for rank, share in self.flips
        )

    def _landing(self, total: int, aces: int, hand: Hand) -> float:
        """The worth of a tower that has to stand through the rivals' turns."""
        if odds.is_golden(self.view, total, aces):
            return float(self.view["pot"])
        if total > TARGET:
            return 0.0
        stands = self.survival(total)
        fine: int = min(1, self.view["chips"][self.view["seat"]])
        return stands * self.best(total, aces, hand) - (1 - stands) * fine

    def _survival(self, total: int) -> float:
        """The chance that no playing rival holds a card that topples this sum."""
        cards = self.unseen.total()
        harmless = cards - sum(self.unseen[r] for r in THROWABLE if total + POINTS[r] > TARGET)
        chance = 1.0
        for held in range(sum(self.view["hand_sizes"][rival] for rival in self.playing)):
            chance *= max(harmless - held, 0) / (cards - held)
        return chance

    def _stopping(self, total: int) -> float:
        if not odds.leads_the_stopped(self.view, total):
            return 0.0
        worth = float(self.view["pot"] + self.bonus * (total == TARGET))
        for rival, theirs in self.playing.items():
            allowed = total if odds.beats(self.view, total, rival, total) else total - 1
            if theirs > allowed:
                worth *= RIVAL_COLLAPSES / 3
            elif theirs >= SETTLED:
                worth *= max(ENDS_AT_MOST[allowed], 0.7)
            else:
                worth *= ENDS_AT_MOST.get(allowed, RIVAL_COLLAPSES)
        return worth
