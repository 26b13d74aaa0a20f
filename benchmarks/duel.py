"""A series of games between two players who take turns to sit first."""

import statistics
import sys
import time
from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any

from benchmarks.confidence import share
from games.engine.game import Game, View
from games.engine.match import Match
from games.engine.options import Options
from games.engine.selfplay import Policy, play_out


class TimedBot:
    def __init__(self, game: Game[Any], level: str) -> None:
        self.game, self.level = game, level
        self.seconds: list[float] = []

    def __call__(self, view: View, legal: Sequence[str], rng: Random) -> str:
        began = time.process_time()
        move = self.game.choose(self.level, view, legal, rng)
        self.seconds.append(time.process_time() - began)
        return move


def duel(game: Game[Any], options: Options, level: str, rival: str | Policy, games: int) -> str:
    """How the level fared against the rival, and how long it thought."""
    bot, tally = TimedBot(game, level), Counter[str]()
    for number in range(games):
        seat = number % 2
        players = [rival, bot] if seat else [bot, rival]
        *_, (_, end, _) = play_out(Match.begin(game, 2, options), players, f"duel {number}")
        places = end.due.places
        assert places
        tally["=" if places[0] == places[1] else "+" if places[seat] == 1 else "-"] += 1
        score = f"+{tally['+']} ={tally['=']} -{tally['-']}"
        print(score, end="\r", file=sys.stderr, flush=True)
    return (
        f"{score}\n"
        f"  decided games won: {share(tally['+'], tally['+'] + tally['-'])}\n"
        f"  score: {share(tally['+'] + tally['='] / 2, games)}\n"
        f"  CPU a move: median {statistics.median(bot.seconds):.3f} s, "
        f"worst {max(bot.seconds):.3f} s"
    )
