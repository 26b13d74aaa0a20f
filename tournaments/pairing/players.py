"""What pairing knows of a player, and what it costs to seat two of them together."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from tournaments.scoring import Line

# Each cost outweighs the sum of all lesser ones in a field of 512.
POINT_APART = 1000
BYE_A_PLACE_HIGHER = 10**8
UNFAIR_COLOUR = 10**11
REPEAT = 10**15
ANOTHER_BYE = 10**20
BLOCKED = 10**22


@dataclass(frozen=True)
class Player:
    id: int
    points: float = 0
    tie_breaks: tuple[float, ...] = ()
    byes: int = 0
    met: Mapping[int, int] = field(default_factory=dict)
    """How often, by the rival's id."""
    seats: Sequence[tuple[int, int]] = ()
    """For each earlier game, the seat and the size of the table."""
    blocks: frozenset[int] = frozenset()
    moved_before: frozenset[int] = frozenset()
    """The rivals who had a later seat when they last met."""

    @classmethod
    def of(cls, line: Line, blocks: Iterable[int] = ()) -> "Player":
        standing = (line.points, line.tie_breaks, line.byes, dict(line.met), line.seats)
        return cls(line.player, *standing, frozenset(blocks), frozenset(line.moved_before))

    @cached_property
    def lean(self) -> float:
        """Below zero for a player who has mostly moved early, or had White."""
        return sum(lateness(seat, size) for seat, size in self.seats)

    @cached_property
    def colour_costs(self) -> tuple[int, int]:
        """Of the first and of the second seat at a table of two."""
        return self._cost_of_colour(0), self._cost_of_colour(1)

    def _cost_of_colour(self, seat: int) -> int:
        lean = abs(round(self.lean + lateness(seat, 2)))
        running = [earlier == (seat, 2) for earlier in self.seats[-2:]]
        unfair = 2 * (running == [True, True]) + (lean > 2)
        return unfair * UNFAIR_COLOUR + 100 * (lean > 1) + 50 * (running[-1:] == [True])


def lateness(seat: int, size: int) -> float:
    """From -1 for the first seat to 1 for the last."""
    return 2 * seat / (size - 1) - 1


def are_apart(one: Player, other: Player) -> bool:
    return other.id in one.blocks or one.id in other.blocks


def cost_of_meeting(one: Player, other: Player) -> int:
    if are_apart(one, other):
        return BLOCKED
    repeats = one.met.get(other.id, 0)
    return repeats**2 * REPEAT + round((one.points - other.points) ** 2 * POINT_APART)


def cost_of_colours(first: Player, second: Player) -> int:
    """Rivals who meet again change colours, whatever else that costs."""
    as_before = 7 * UNFAIR_COLOUR * (second.id in first.moved_before)
    return as_before + first.colour_costs[0] + second.colour_costs[1]
