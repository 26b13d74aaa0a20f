"""What a game tells the site so that it can be reviewed. See `docs/internals/review.md`.

A game's `judge()` returns a `Judge`. The site asks it about one log entry at a time, in the pool,
where a call is stopped after 30 s and should take a few at most. It works out accuracy, the
chart and the highlights itself. A judge never changes a state that it is given, and gives the
same answer to the same question.

A chance is a seat's expected share of the victory at the whole table, from 0 to 1: a draw is a
half, and in a match of several games it is the chance of winning the match.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, NamedTuple, TypedDict, TypeVar

State = TypeVar("State")


class Words(TypedDict):
    """A message of the Python catalogue (mark it with `N_`), and its `%(name)s` details.

    The site puts a player's name for the detail `seat`. A sentence that says "you" or "your" is
    shown only to the player who moved, so an impersonal one reaches more readers.
    """

    text: str
    details: dict[str, Any]


def words(text: str, /, **details: object) -> Words:
    return {"text": text, "details": details}


def cuts(cards: Sequence[str], count: int, rng: Random) -> list[list[str]]:
    """One shuffle, cut at evenly spaced places: a sample of orders for `Judge.luck`.

    Good and bad cards then come to each seat alike, so a few cuts tell as much as many shuffles.
    """
    shuffled, count = rng.sample(cards, len(cards)), min(count, len(cards))
    places = (len(cards) * number // count for number in range(count))
    return [shuffled[place:] + shuffled[:place] for place in places] or [shuffled]


@dataclass(frozen=True)
class Verdict:
    """One move beside the best one, judged from what its seat could see."""

    best: str
    """A legal move. It is the move itself where the two are the same thing spelled otherwise."""
    chance: float
    """The seat's chance after the best move."""
    cost: float
    """The chance that the move gives up, from 0 to `chance`."""
    stake: float = 1.0
    """How much chance this round, or this game of a match, decides. Accuracy is counted by
    `cost / stake`, so that a blunder is a blunder in the first game of a long match too."""
    par: float = 0.0
    """What an ordinary player's move would cost here. Skill is `par - cost`."""
    is_as_good: bool = False
    """The judge cannot tell it from the best, so whatever its cost it is no mistake."""
    is_doubtful: bool = False
    """The cost is an estimate that nothing confirms: it counts for accuracy, but earns no mark."""
    is_routine: bool = False
    """Nobody would think of another move, so it earns no accuracy."""


class Turn(NamedTuple, Generic[State]):
    state: State
    seat: int
    move: str


class Judge(ABC, Generic[State]):
    name: str
    """A lasting key, such as `stockfish` or `search`."""
    title: str
    """What the page prints after "Judged by:", as a catalogue message."""
    version = 1
    """Raise it when verdicts change. A stored review is then made again when it is opened."""
    supersedes: Sequence[str] = ()
    """The names of weaker judges, whose stored reviews this one makes again."""
    strictness = 4.5
    """A move's accuracy is `exp(-strictness * cost / stake)`. Below 0.8 it is an inaccuracy, below
    0.64 a mistake and below 0.5 a blunder; from 0.9 it is as good as the best. The default puts
    the three at 5%, 10% and 15% of chance. A game of dice or cards wants about 12."""
    least_blunder = 0.0
    """A move that costs less is at worst a mistake, however little was at stake."""
    splits_luck = False
    """The judge has `chances` and `luck`, and the review splits the result by them."""
    is_slow = False
    """A review takes seconds, so a result's story weighs no move. It is told from `luck` and
    `chances`, or in a game for two that has none from `glance`."""

    @abstractmethod
    def weigh(self, state: State, seat: int, move: str) -> Verdict:
        """Any move that `Game.play` accepts: one from the log, or one that a player tries.

        A forced move is asked about too, for the chart's sake, but earns no accuracy.
        """

    def weigh_played(self, turn: Turn[State], sequel: Sequence[Turn[State]]) -> Verdict:
        """A move of the log, for a judge that learns from the moves that followed it."""
        return self.weigh(*turn)

    def advise(self, state: State, seat: int, legal: Sequence[str]) -> tuple[str, float]:
        """The best move, and the seat's chance after it: for the analysis board."""
        verdict = self.weigh(state, seat, legal[0])
        return verdict.best, verdict.chance

    def glance(self, state: State, seat: int, legal: Sequence[str]) -> float:
        """The chance of the seat that is to move, roughly and in a few milliseconds."""
        return self.advise(state, seat, legal)[1]

    def suited_to(self, opening: State) -> "Judge[State]":
        """This judge, or one that stands in for it in a game that it cannot judge."""
        return self

    def glancing(self) -> "Judge[State]":
        """This judge, or one whose `chances` and `luck` are quicker and rougher, for a story."""
        return self

    def reason(self, state: State, seat: int, move: str, verdict: Verdict) -> Sequence[Words]:
        """Why the best move is better, in sentences. It is asked only about a move that costs."""
        return ()

    def spell(self, state: State, seat: int, move: str) -> Words | None:
        """A move for people, where its event has no `notation`."""
        return None

    def shares(self, places: Sequence[int], teams: Sequence[int] | None) -> list[float]:
        """What a result is worth to each seat. Chances are the expectation of this."""
        return [(place == 1) / places.count(1) for place in places]

    def chances(self, state: State) -> Sequence[float] | None:
        """Each seat's chance in any unfinished state, one in which chance is due included.

        Without it, the chart of a game for two is drawn from the verdicts on both seats' moves.
        """
        return None

    def luck(self, before: State, entry: Mapping[str, Any], after: State) -> Sequence[float] | None:
        """By seat, the chance after a move or an outcome of chance, less its mean over all that
        could have turned up instead. None where the entry left nothing to chance."""
        return None
