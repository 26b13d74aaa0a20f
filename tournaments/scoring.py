"""Points and places, from the outcomes of games. It is pure Python."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

WIN = 120
"""Scores are whole numbers of such parts of a point, which every size of table divides."""
RIVALS_PARTS = 60
"""The same for an average over one to five rivals."""


@dataclass(frozen=True)
class Outcome:
    """One table of one round. A table of one is a bye."""

    round: int
    players: Sequence[int]
    places: Sequence[int] | None = None
    """None while the game goes on, and if it is void or annulled."""
    no_shows: Collection[int] = ()
    """Seats."""

    @property
    def scores(self) -> list[int] | None:
        if len(self.players) == 1:
            return [WIN]
        if self.places is None:
            return None
        scores = scores_by_place(self.places)
        return [0 if seat in self.no_shows else score for seat, score in enumerate(scores)]


@dataclass
class Line:
    """One player's row of the standings."""

    player: int
    place: int = 1
    score: int = 0
    rivals: int = 0
    """The first tie-break: for each round, the average score of the rivals."""
    beaten: int = 0
    """The second: the same, counting those placed lower in full and those placed level by half."""
    byes: int = 0
    rounds: dict[int, int] = field(default_factory=dict)
    met: Counter[int] = field(default_factory=Counter)
    moved_before: set[int] = field(default_factory=set)
    seats: list[tuple[int, int]] = field(default_factory=list)

    @property
    def points(self) -> float:
        return in_points(self.score)

    @property
    def tie_breaks(self) -> tuple[float, float]:
        return in_points(self.rivals / RIVALS_PARTS), in_points(self.beaten / RIVALS_PARTS / 2)

    @property
    def merit(self) -> tuple[int, int, int]:
        return self.score, self.rivals, self.beaten


def in_points(score: float) -> float:
    return round(score / WIN, 2)


def scores_by_place(places: Sequence[int]) -> list[int]:
    """The share of rivals placed lower, with half for a tie. Its average is a half at any table."""
    half = WIN // 2 // (len(places) - 1)
    return [half * (sum(_halves(own, other) for other in places) - 1) for own in places]


def _halves(own_place: int, other_place: int) -> int:
    return 2 if own_place < other_place else int(own_place == other_place)


def standings(players: Iterable[int], outcomes: Sequence[Outcome]) -> list[Line]:
    """The best first. Those who are level share a place, and keep the order given."""
    lines = {player: Line(player) for player in players}
    for outcome in outcomes:
        _add_scores(outcome, [lines[player] for player in outcome.players])
    for outcome in outcomes:
        _add_tie_breaks(outcome, [lines[player] for player in outcome.players])
    ranked = sorted(lines.values(), key=lambda line: line.merit, reverse=True)
    for place, (above, line) in enumerate(pairwise(ranked), 2):
        line.place = above.place if above.merit == line.merit else place
    return ranked


def _add_scores(outcome: Outcome, table: Sequence[Line]) -> None:
    for line, score in zip(table, outcome.scores or (), strict=False):
        line.score += score
        line.rounds[outcome.round] = score
    if len(table) == 1:
        table[0].byes += 1
        return
    for seat, line in enumerate(table):
        line.met.update(other for other in outcome.players if other != line.player)
        line.moved_before.difference_update(outcome.players[:seat])
        line.moved_before.update(outcome.players[seat + 1 :])
        line.seats.append((seat, len(table)))


def _add_tie_breaks(outcome: Outcome, table: Sequence[Line]) -> None:
    if len(table) == 1:
        # A bye is a win against a rival with the player's own score.
        table[0].rivals += RIVALS_PARTS * table[0].score
        table[0].beaten += 2 * RIVALS_PARTS * table[0].score
    elif places := outcome.places:
        share = RIVALS_PARTS // (len(table) - 1)
        for seat, line in enumerate(table):
            for rival, place in zip(table, places, strict=True):
                if rival is not line and seat not in outcome.no_shows:
                    line.rivals += share * rival.score
                    line.beaten += share * rival.score * _halves(places[seat], place)
