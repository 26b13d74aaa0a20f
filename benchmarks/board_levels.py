"""Each level of a two-player game against the one below: `python -m benchmarks.board_levels`."""

import argparse
import itertools

from benchmarks.duel import duel
from games.engine import registry


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=registry.names())
    parser.add_argument("--games", type=int, default=20, help="for each pair of levels")
    parser.add_argument("--level", help="only this level against the one below")
    given = parser.parse_args()
    game = registry.find(given.game)
    for preset in game.presets:
        for lower, level in itertools.pairwise(game.levels):
            if given.level in (None, level):
                report = duel(game, preset.options, level, lower, given.games)
                print(f"{game.name} {preset.key}, {level} against {lower}: {report}", flush=True)


if __name__ == "__main__":
    main()
