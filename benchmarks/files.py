"""Processor time and peak memory for a week's collection of games: `python -m benchmarks.files`."""

import argparse
import statistics
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path
from random import Random

import chess

from games.engine import file_index


def movetext(rng: Random) -> str:
    """Eighty plies with a clock after each, as servers export them."""
    board, words = chess.Board(), []
    while board.ply() < 80 and not board.is_game_over():
        number = f"{board.fullmove_number}. " if board.turn else ""
        move = board.san_and_push(rng.choice(list(board.legal_moves)))
        words.append(f"{number}{move} {{[%clk 0:02:{rng.randrange(10, 60)}]}}")
    return " ".join([*words, board.result()])


def write_collection(path: Path, games: int) -> None:
    rng = Random(0)
    played = [movetext(rng) for _game in range(40)]
    with path.open("w", encoding="utf-8") as file:
        for number in range(games):
            tags = {
                "Event": "Недельный турнир",
                "Site": f"https://kon.example/t/{number}",
                "Date": "2026.03.08",
                "Round": number % 9 + 1,
                "White": f"Иванов {number}",
                "Black": f"Петрова {number}",
                "TimeControl": "180+2",
            }
            file.writelines(f'[{name} "{value}"]\n' for name, value in tags.items())
            file.write(f"\n{rng.choice(played)}\n\n")


def measure(label: str, work: Callable[[], object], runs: int) -> None:
    seconds = []
    for _run in range(runs):
        started = time.process_time()
        work()
        seconds.append(time.process_time() - started)
    # Tracing slows the work, so memory has a run of its own.
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    spread = f"{min(seconds):.2f} to {max(seconds):.2f}"
    print(f"{label}: {statistics.median(seconds):.2f} s ({spread}), {peak:.1f} MB allocated")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--runs", type=int, default=3)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        source, index = Path(folder, "week.pgn"), Path(folder, "index")
        write_collection(source, asked.games)
        print(f"{asked.games} games, {source.stat().st_size / 1e6:.1f} MB")
        measure("List", lambda: file_index.build(source, index), asked.runs)
        measure("First page", lambda: file_index.page(index, "", 1), asked.runs)
        measure("Search", lambda: file_index.page(index, "петрова 77", 1), asked.runs)
        measure("Open the last game", lambda: file_index.record(index, asked.games), asked.runs)


if __name__ == "__main__":
    main()
