"""Every way to play a roll.

The same steps lead to the same position in any order, so a turn in progress is known by its
sorted steps, and the ways to go on form a small graph.
"""

import string
from collections.abc import Iterator
from functools import cached_property, lru_cache

from games.engine.game import Json
from games.rules.nardy import steps
from games.rules.nardy.position import BAR, CHECKERS, HEAD, OFF, Position, walls_in
from games.rules.nardy.steps import Step

Made = tuple[Step, ...]


def with_step(made: Made, step: Step) -> Made:
    return tuple(sorted((*made, step)))


class Turn:
    def __init__(self, position: Position, roll: tuple[int, ...], is_first: bool) -> None:
        self.variant = position.variant
        self.dice = list(roll * 2) if roll[0] == roll[1] else sorted(roll, reverse=True)
        self.head_allowance = 2 if is_first and self._strands_one_checker(position) else 1
        self.positions: dict[Made, Position] = {(): position}
        self.spellings: dict[Made, Made] = {(): ()}
        """One order in which the steps can be made."""
        self.onward: dict[Made, dict[Step, Made]] = {}
        self._explore()
        self.endings = self._endings()

    def dice_left(self, made: Made) -> list[int]:
        left = list(self.dice)
        for step in made:
            left.remove(step.die)
        return left

    def obstacle(self, made: Made, step: Step) -> str | None:
        return steps.obstacle(self.positions[made], step, self._head_is_open(made))

    @cached_property
    def plays(self) -> dict[str, Position]:
        """One spelling for each distinct result."""

        def preference(made: Made) -> tuple[int, list[tuple[int, int]]]:
            return len(made), [(step.die, step.origin) for step in self.spellings[made]]

        spelled: dict[Position, str] = {}
        for made in sorted(self.endings, key=preference, reverse=True):
            text = " ".join(map(str, self.spellings[made])) or "pass"
            spelled.setdefault(self.positions[made], text)
        return {text: position for position, text in spelled.items()}

    def plan(self) -> Json:
        """What a board needs to build the turn step by step; `docs/games/nardy.md` explains it."""
        alive, choices = set(self.endings), {}
        for made, onward in reversed(self.onward.items()):
            if good := [step for step, later in onward.items() if later in alive]:
                alive.add(made)
                choices[made] = good
        used = sorted({step for good in choices.values() for step in good})
        # Two dice from 25 places make at most 50 steps.
        letters = dict(zip(used, string.ascii_letters, strict=False))

        def word(some: Made | list[Step]) -> str:
            return "".join(sorted(letters[step] for step in some))

        return {
            "steps": {letters[step]: described(self.positions[()], step) for step in used},
            "next": {word(made): word(good) for made, good in choices.items()},
        }

    def _strands_one_checker(self, position: Position) -> bool:
        """Whether the roll is a double that a single checker from the head cannot finish."""
        die = self.dice[0]
        return len(self.dice) == 4 and any(
            HEAD - die * far <= OFF or steps.closure(position, HEAD - die * far)
            for far in range(1, 5)
        )

    def _head_is_open(self, made: Made) -> bool:
        taken = sum(steps.counts_against_head(self.variant, step) for step in made)
        return taken < self.head_allowance

    def _explore(self) -> None:
        queue: list[Made] = [()]
        for made in queue:
            self.onward[made] = {step: with_step(made, step) for step in self._possible(made)}
            for step, later in self.onward[made].items():
                if later not in self.positions:
                    self.positions[later] = steps.after(self.positions[made], step)
                    self.spellings[later] = (*self.spellings[made], step)
                    queue.append(later)

    def _possible(self, made: Made) -> Iterator[Step]:
        position = self.positions[made]
        for die in dict.fromkeys(self.dice_left(made)):
            head_is_open = self._head_is_open(made)
            for origin in range(BAR, OFF, -1):
                if position.own[origin]:
                    step = steps.step_from(self.variant, origin, die)
                    if steps.obstacle(position, step, head_is_open) is None:
                        yield step

    def _endings(self) -> set[Made]:
        """As many dice as possible, the higher if only one; or the last checker borne off."""
        spent = {
            made: (len(made), sum(step.die for step in made))
            for made, position in self.positions.items()
            if not made or not walls_in(position)
        }
        most = max(spent.values())
        return {
            made
            for made in spent
            if spent[made] == most or self.positions[made].own[OFF] == CHECKERS
        }


@lru_cache(maxsize=32)
def turn_for(position: Position, roll: tuple[int, ...], is_first: bool) -> Turn:
    """The view, the legal moves and the move itself all ask for the same turn."""
    return Turn(position, roll, is_first)


def described(position: Position, step: Step) -> Json:
    return {
        "from": step.origin,
        "to": step.target,
        "die": step.die,
        "hit": steps.hits(position, step),
    }
