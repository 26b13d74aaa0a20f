"""The strength of any bots: `python -m benchmarks.bot_ratings [LADDER ...] --seconds 600`.

It adds games to those counted in `ladder/bot_ratings.json` until every rating is known to
`--margin` or the time is spent. After a change to a game's bots, add `--afresh`.
With `--duel` it plays one player against another instead, and stores nothing.
"""

import argparse
import itertools
import json
import math
import os
import pkgutil
import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from benchmarks.confidence import Z_95, mean
from games.engine import registry
from games.engine.game import Game, Json, View
from games.engine.match import Match
from games.engine.options import Preset
from games.engine.selfplay import Policy, play_out
from games.rules.kon.expert.judge import Judge as KonExpert

DATA = Path(__file__).parent.parent / "ladder" / "bot_ratings.json"
ANCHOR, ANCHOR_RATING = "medium", 1500
POINTS_PER_LOGIT = 25 * math.sqrt(2) * 25 / 6
"""The ladder's scale between two certain ratings: its points per μ, times √2 β."""


def line_ups(game: Game[Any]) -> list[tuple[str, ...]]:
    """Neighbours in strength at a table of two; every company at a larger one."""
    if game.usual_seats > 2:
        return list(itertools.combinations([*game.rungs, *game.styles], game.usual_seats))
    return [*itertools.pairwise(game.rungs), *((ANCHOR, style) for style in game.styles)]


def places(
    game: Game[Any], preset: Preset, players: Sequence[str | Policy], seed: str
) -> list[int]:
    *_, (_, end, _) = play_out(Match.begin(game, len(players), preset.options), players, seed)
    return end.due.places or []


@dataclass
class Series:
    """The games of one line-up. In its `tally`, `ahead` has a score for each pair."""

    key: str
    game: Game[Any]
    presets: Sequence[Preset]
    names: Sequence[str]
    tally: Json
    played: int = 0
    seconds: float = 0.0

    def play(self) -> None:
        """One more game, with seats and presets in turn."""
        number, seats, began = self.tally["games"], len(self.names), time.process_time()
        seated = [self.names[(seat + number) % seats] for seat in range(seats)]
        preset = self.presets[number // seats % len(self.presets)]
        ended = places(self.game, preset, seated, f"{self.names} {number}")
        pairs = itertools.combinations((ended[seated.index(name)] for name in self.names), 2)
        for index, (one, other) in enumerate(pairs):
            self.tally["ahead"][index] += (one < other) + (one == other) / 2
        self.tally["games"] += 1
        self.played += 1
        self.seconds += time.process_time() - began

    def surfeit(self) -> float:
        """Games in inverse proportion to the root of their cost give the least total variance.

        A larger table's many line-ups all measure the same few bots, so each needs fewer.
        """
        cost = self.seconds / self.played if self.played else 0
        return float(self.tally["games"] ** 2 * cost * (len(self.names) - 1) ** 4)


def fit(tallies: dict[str, Json]) -> dict[str, Json]:
    """Bradley–Terry ratings with the half-width of each one's 95% interval around the anchor.

    Each line-up gets half a drawn game, so that a clean sweep still has a finite answer.
    """
    names = sorted({name for line_up in tallies for name in line_up.split()} - {ANCHOR})
    rows, scores, counts = [], [], []
    for line_up, tally in tallies.items():
        sitters = line_up.split()
        # The pairs of one game are not independent: its places hold seats - 1 comparisons.
        weight = 2 / len(sitters)
        pairs = itertools.combinations(sitters, 2)
        for (one, other), ahead in zip(pairs, tally["ahead"], strict=True):
            rows.append([(name == one) - (name == other) for name in names])
            scores.append(weight * (ahead + 0.25))
            counts.append(weight * (tally["games"] + 0.5))
    design, games, logits = np.array(rows), np.array(counts), np.zeros(len(names))
    for _step in range(50):
        expected = 1 / (1 + np.exp(-design @ logits))
        covariance = np.linalg.inv(design.T * (games * expected * (1 - expected)) @ design)
        logits += covariance @ design.T @ (np.array(scores) - games * expected)
    fitted = {ANCHOR: (0.0, 0.0)} | {
        name: (logits[at], math.sqrt(covariance[at, at])) for at, name in enumerate(names)
    }
    return {
        name: {
            "rating": round(ANCHOR_RATING + POINTS_PER_LOGIT * logit),
            "margin": round(Z_95 * POINTS_PER_LOGIT * error),
            "games": sum(t["games"] for key, t in tallies.items() if name in key.split()),
        }
        for name, (logit, error) in sorted(fitted.items(), key=lambda item: item[1])
    }


def save(data: Json) -> None:
    for ladder in data.values():
        ladder["bots"] = fit(ladder["line_ups"])
    draft = DATA.with_suffix(".tmp")
    draft.write_text(json.dumps(data, indent=1) + "\n")
    os.replace(draft, DATA)


def rate(ladders: dict[str, tuple[Game[Any], list[Preset]]], given: argparse.Namespace) -> None:
    data, series = json.loads(DATA.read_text()), []
    for key, (game, presets) in ladders.items():
        known = data[key]["line_ups"] if key in data and not given.afresh else {}
        data[key] = {"bots": {}, "line_ups": {}}
        for names in line_ups(game):
            line_up, empty = " ".join(names), {"games": 0, "ahead": [0] * math.comb(len(names), 2)}
            tally = data[key]["line_ups"][line_up] = known.get(line_up, empty)
            # A line-up with no games would leave its bots' ratings a guess.
            if not tally["games"]:
                Series(key, game, presets, names, tally).play()
            if not given.bot or given.bot in {name.partition("+")[0] for name in names}:
                series.append(Series(key, game, presets, names, tally))
    save(data)
    deadline = time.process_time() + given.seconds
    while time.process_time() < deadline:
        series = [
            one
            for one in series
            if any(bot["margin"] > given.margin for bot in data[one.key]["bots"].values())
        ]
        pause = min(deadline, time.process_time() + 5)
        if not series:
            break
        while time.process_time() < pause:
            min(series, key=Series.surfeit).play()
        save(data)
    for key in ladders:
        for name, bot in data[key]["bots"].items():
            print(f"{key:12} {name:10} {bot['rating']} ± {bot['margin']} ({bot['games']} games)")


def player(game: Game[Any], name: str) -> Policy:
    if name.endswith(".npz"):
        expert = KonExpert(Path(name))
        return lambda view, legal, _rng: expert.advise(view, legal).move
    return pkgutil.resolve_name(name) if "." in name else partial(game.bot_move, name)


def duel(game: Game[Any], preset: Preset, names: Sequence[str], seats: int, deals: int) -> str:
    """Each deal is played with the first player in every seat, and counts as one sample."""
    challenger, rival = (player(game, name) for name in names)
    seconds, samples = [], []

    def timed(view: View, legal: Sequence[str], rng: Random) -> str:
        began = time.process_time()
        move = challenger(view, legal, rng)
        seconds.append(time.process_time() - began)
        return move

    for deal in range(deals):
        won = 0.0
        for seat in range(seats):
            players = [timed if other == seat else rival for other in range(seats)]
            ended = places(game, preset, players, f"duel {deal}")
            won += (ended[seat] == 1) / ended.count(1)
        samples.append(won / seats)
    return (
        "{:.1%} ± {:.1%} of first places".format(*mean(samples))
        + f"; CPU a move: median {statistics.median(seconds):.4f} s, worst {max(seconds):.4f} s"
    )


def main() -> None:
    ladders: dict[str, tuple[Game[Any], list[Preset]]] = {}
    for game in registry.every():
        for preset in () if game.solo else game.presets:
            key = f"{game.name}-{preset.variant}".removesuffix("-")
            ladders.setdefault(key, (game, []))[1].append(preset)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ladders", nargs="*", help="all of them by default")
    parser.add_argument("--seconds", type=float, default=0, help="of processor time, at most")
    parser.add_argument("--margin", type=int, default=150, help="of each rating's 95%% interval")
    parser.add_argument("--afresh", action="store_true", help="forget these ladders' games")
    parser.add_argument("--bot", help="play only the line-ups in which it sits")
    parser.add_argument(
        "--duel",
        nargs=2,
        metavar="PLAYER",
        help="a level, a style, a blend, package.module:policy, or a file of Kon's weights",
    )
    parser.add_argument("--seats", type=int, default=2, help="in a duel; the second fills the rest")
    parser.add_argument("--deals", type=int, default=20, help="in a duel, at least two")
    given = parser.parse_args()
    if set(given.ladders) - ladders.keys():
        parser.error(f"the ladders are: {', '.join(ladders)}")
    chosen = {key: ladders[key] for key in given.ladders or ladders}
    for name in filter(None, [given.bot, *(given.duel or ())]):
        bots = ({*game.all_levels, *game.rungs, *game.styles} for game, _presets in chosen.values())
        if "." not in name and not all(name in known for known in bots):
            parser.error(f"name only ladders that have the bot {name}")
    if not given.duel:
        rate(chosen, given)
        return
    for game, presets in chosen.values():
        for preset in presets:
            result = duel(game, preset, given.duel, given.seats, max(2, given.deals))
            print(f"{game.name} {preset.key}, {' against '.join(given.duel)}: {result}", flush=True)


if __name__ == "__main__":
    main()
