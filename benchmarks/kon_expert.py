"""Kon's expert against its targets. The games go through the real rules, on paired deals.

python -m benchmarks.kon_expert [--deals 400] [baseline] [thorough] [speed]
python -m benchmarks.kon_expert --response FILE [--deals 2000]
"""

import argparse
import time
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from random import Random

from benchmarks.kon_baseline import heuristic, monte_carlo
from benchmarks.kon_tournament import win_rate
from games.engine.game import View
from games.engine.match import Match
from games.engine.selfplay import Policy, play_out
from games.rules.kon import GAME
from games.rules.kon.expert.judge import WEIGHTS, Judge
from training.kon_compiled import require_numba


def player(weights: Path) -> Policy:
    judge = Judge(weights)
    return lambda view, legal, rng: judge.advise(view, legal).move


def against(rival: Policy, name: str, expert: Policy, deals: int, tables: int) -> None:
    require_numba()
    print(f"{name} against its heuristic: {win_rate(rival, heuristic, 2, deals // 4)}", flush=True)
    print(f"expert against one {name} (65%): {win_rate(expert, rival, 2, deals)}", flush=True)
    print(f"expert against three (35%): {win_rate(expert, rival, 4, tables)}", flush=True)


def baseline(expert: Policy, deals: int) -> None:
    against(monte_carlo(False), "baseline", expert, deals, deals // 4)


def thorough(expert: Policy, deals: int) -> None:
    """The baseline with 1,000 play-outs for each legal move."""
    against(monte_carlo(True), "thorough baseline", expert, deals // 2, deals // 10)


def speed(expert: Policy, deals: int) -> None:
    spent: list[float] = []

    def timed(view: View, legal: Sequence[str], rng: Random) -> str:
        start = time.process_time()
        move = expert(view, legal, rng)
        spent.append(1000 * (time.process_time() - start))
        return move

    for seats in GAME.seat_counts:
        spent.clear()
        for deal in range(10):
            deque(play_out(Match.begin(GAME, seats, {}), [timed] * seats, str(deal)), maxlen=0)
        mean = sum(spent) / len(spent)
        print(f"{seats} seats: {mean:.2f} ms a move, at most {max(spent):.1f} (50 ms)")
    print(f"weights: {WEIGHTS.stat().st_size / 1e6:.2f} MB (2 MB)")


def main() -> None:
    parts = {"baseline": baseline, "thorough": thorough, "speed": speed}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts), help=", ".join(parts))
    parser.add_argument("--deals", type=int, default=400)
    parser.add_argument("--weights", type=Path, default=WEIGHTS)
    parser.add_argument("--response", type=Path, help="only play these weights against the expert")
    given = parser.parse_args()
    expert = player(given.weights)
    if given.response:
        rate = win_rate(player(given.response), expert, 2, given.deals)
        print(f"best response against the expert (under 55%): {rate}")
        return
    for part in given.parts:
        parts[part](expert, given.deals)


if __name__ == "__main__":
    main()
