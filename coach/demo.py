"""A demo player's attempts at puzzles."""

from random import Random

from accounts.models import User
from coach import progress, stock
from games.rules.kon.coach import solving


def try_puzzles(user: User, count: int, skill: float, rng: Random) -> None:
    """Until they have tried so many. `skill` is the chance that they know an answer."""
    tried = set(user.puzzle_attempts.values_list("puzzle", flat=True))
    for code in rng.sample(sorted(stock.shipped().keys() - tried), max(0, count - len(tried))):
        puzzle = stock.shipped()[code]
        move = puzzle.best if rng.random() < skill else rng.choice(solving.legal(puzzle.view))
        progress.record(user, puzzle, move, solving.judge(puzzle.view, puzzle.best, move).solved)
