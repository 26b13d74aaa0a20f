"""The processor time that judging a board game takes: `python -m benchmarks.board_judges chess`."""

import argparse
import os
from itertools import islice

from games.analysis import marks
from games.engine import registry
from games.engine.match import Match
from games.engine.selfplay import play_out
from games.rules.chess import stockfish


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=("chess", "draughts", "ugolki"))
    parser.add_argument("--moves", type=int, default=40, help="of each side")
    given = parser.parse_args()
    steps = play_out(Match.begin(registry.find(given.game), 2, {}), ["medium"] * 2, "judged")
    log = [entry for entry, _match, _events in islice(steps, 2 * given.moves)]
    stockfish.PATIENCE_SECONDS = 60
    began = sum(os.times()[:4])
    judge, judged = marks.piece({"format": 1, "game": given.game, "seats": 2, "log": log})
    stockfish.stop()
    seconds = sum(os.times()[:4]) - began
    mistakes = [m["judged"] for m in judged if marks.is_mistake(m["judged"]["grade"])]
    print(
        f"{judge['name']}: {len(log)} half-moves in {seconds:.1f} s of CPU; {len(mistakes)} "
        f"mistakes, {sum(bool(mistake['reason']) for mistake in mistakes)} with a reason"
    )


if __name__ == "__main__":
    main()
