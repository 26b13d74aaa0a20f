"""What pairing knows of a player, and what it costs to seat two of them together."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from tournaments.scoring import Line

# Each cost outweighs the sum of all lesser ones in a field of 512.
POINT_APART = 1000
REPEAT = 10**9
BLOCKED = 10**20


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

    @classmethod
    def of(cls, line: Line, blocks: Iterable[int] = ()) -> "Player":
        standing = (line.points, line.tie_breaks, line.byes)
        return cls(line.player, *standing, dict(line.met), line.seats, frozenset(blocks))

    @property
    def lean(self) -> float:
        """Below zero for a player who has mostly moved early, or had White."""
        return sum(lateness(seat, size) for seat, size in self.seats)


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
