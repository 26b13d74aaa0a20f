"""The equity that a level loses a move in short nardy, by GNU Backgammon at 2 ply.

    python -m benchmarks.nardy_gnubg [--level expert] [--games 40] [--points 1] [--seed TEXT]

It needs `gnubg` with its Python on `PATH`, as Debian's is. The level plays both sides. With
`--points 7` each game is the first of a match, and a mars counts double. Forced moves are left
out, and the interval treats each game as one sample.
"""

import argparse
import json
import shutil
import statistics
import subprocess
from pathlib import Path

from benchmarks.confidence import mean
from games.engine.match import Match
from games.engine.selfplay import play_out
from games.rules.nardy import GAME
from games.rules.nardy.game import LENGTHS
from games.rules.nardy.position import Position
from games.rules.nardy.state import turn_of

SCRIPT = Path(__file__).with_name("nardy_gnubg_script.py")
WIDTH, MARGIN = 8, 0.16
"""The judge's own usual filter: the plays that it looks at deeply, besides the one made."""
BLUNDER = 0.08


def equities(
    gnubg: "subprocess.Popen[str]", positions: list[Position], plies: int, mars_counts: bool
) -> list[float]:
    assert gnubg.stdin
    assert gnubg.stdout
    boards = [(own[1:], rival[1:]) for _, own, rival in positions]
    print(json.dumps([mars_counts, plies, boards]), file=gnubg.stdin, flush=True)
    for line in gnubg.stdout:
        if line.startswith("equities "):
            return list(json.loads(line.removeprefix("equities ")))
    raise SystemExit("gnubg stopped. Was it built with Python?")


def loss(
    gnubg: "subprocess.Popen[str]", plays: list[Position], made: Position, mars_counts: bool
) -> float:
    glance = sorted(zip(equities(gnubg, plays, 0, mars_counts), plays, strict=True), reverse=True)
    near = [play for worth, play in glance[:WIDTH] if worth >= glance[0][0] - MARGIN]
    if not (others := [play for play in near if play != made]):
        return 0.0
    deep = equities(gnubg, [made, *others], 2, mars_counts)
    return max(deep) - deep[0]


def losses_in_game(
    gnubg: "subprocess.Popen[str]", level: str, points: int, seed: str
) -> list[float]:
    before, losses = Match.begin(GAME, 2, {"variant": "short", "points": points}), []
    for entry, after, _events in play_out(before, [level, level], seed):
        if "move" in entry and len(plays := turn_of(before.state, entry["seat"]).plays) > 1:
            losses.append(loss(gnubg, list(plays.values()), plays[entry["move"]], points > 1))
        if after.state["results"]:
            break
        before = after
    return losses


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--level", choices=GAME.levels, default="expert")
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--points", type=int, choices=LENGTHS, default=1)
    parser.add_argument("--seed", default="gnubg")
    given = parser.parse_args()
    if not (program := shutil.which("gnubg")):
        parser.error("gnubg is not on PATH; Debian puts it in /usr/games")
    command = [program, "--tty", "--quiet", "--no-rc", "--python", str(SCRIPT)]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as gnubg:
        games = [
            losses_in_game(
                gnubg, given.level, given.points, f"{given.seed} {given.points} {number}"
            )
            for number in range(given.games)
        ]
    moves = [lost for game in games for lost in game]
    average, length = statistics.fmean(moves), len(moves) / len(games)
    _, margin = mean([(sum(game) - average * len(game)) / length for game in games])
    print(
        f"{given.level} loses {average:.4f} ± {margin:.4f} a move over {len(moves)} moves of",
        f"{len(games)} games; {sum(lost >= BLUNDER for lost in moves)} lose {BLUNDER} or more",
    )


if __name__ == "__main__":
    main()
