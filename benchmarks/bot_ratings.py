"""The bots' ratings on each ladder: `python -m benchmarks.bot_ratings --seconds 600`.

It adds games to those counted in `ladder/bot_ratings.json`, and fits the ratings again.
After a change to a game's bots, run it with `--afresh` and that game's ladders. A new top
level is rated with `--bot` and its name, which at a table of two leaves the others' ratings alone.
"""

import argparse
import itertools
import json
import math
import os
import time
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from benchmarks.confidence import Z_95
from games.engine import registry
from games.engine.game import Game, Json, View
from games.engine.match import Match
from games.engine.options import Preset
from games.engine.selfplay import Policy, play_out

DATA = Path(__file__).parent.parent / "ladder" / "bot_ratings.json"
ANCHOR, ANCHOR_RATING = "medium", 1500
LOWEST = 400
"""A bot that loses every game has no measurable distance, so ratings stop here."""
POINTS_PER_LOGIT = 25 * math.sqrt(2) * 25 / 6
"""The ladder's scale between two certain ratings: its points per μ, times √2 β."""
BLENDS: dict[str, dict[str, tuple[int, ...]]] = {
    "chess": {"medium": (33, 67), "hard": (50,)},
    "draughts": {"medium": (33, 67), "hard": (50,)},
    "ugolki": {"hard": (50,)},
}
"""A level that always beats the one below shows no distance. Players that make such a percentage
of its moves, and the rest of the lower level's, are stepping stones between the two."""


def line_ups(game: Game[Any]) -> list[tuple[str, ...]]:
    """Neighbours in strength at a table of two; every company at a larger one."""
    if game.usual_seats > 2:
        return list(itertools.combinations([*game.levels, *game.styles], game.usual_seats))
    chain = [game.levels[0]]
    for level in game.levels[1:]:
        chain += [f"{level}:{share}" for share in BLENDS.get(game.name, {}).get(level, ())]
        chain.append(level)
    return [*itertools.pairwise(chain), *((ANCHOR, style) for style in game.styles)]


def player(game: Game[Any], name: str) -> str | Policy:
    level, _colon, share = name.partition(":")
    if not share:
        return name
    lower = game.levels[game.levels.index(level) - 1]

    def blend(view: View, legal: Sequence[str], rng: Random) -> str:
        return game.choose(level if rng.randrange(100) < int(share) else lower, view, legal, rng)

    return blend


def play(game: Game[Any], presets: Sequence[Preset], names: Sequence[str], tally: Json) -> None:
    """One more game, with seats and presets in turn. `ahead` has a score for each pair."""
    number, seats, began = tally["games"], len(names), time.process_time()
    seated = [names[(seat + number) % seats] for seat in range(seats)]
    match = Match.begin(game, seats, presets[number // seats % len(presets)].options)
    *_, (_, end, _) = play_out(match, [player(game, n) for n in seated], f"{names} {number}")
    place = dict(zip(seated, end.due.places or (), strict=True))
    for index, (one, other) in enumerate(itertools.combinations(names, 2)):
        tally["ahead"][index] += (place[one] < place[other]) + (place[one] == place[other]) / 2
    tally["games"] += 1
    tally["seconds"] = round(tally["seconds"] + time.process_time() - began, 3)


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
            "rating": max(LOWEST, round(ANCHOR_RATING + POINTS_PER_LOGIT * logit)),
            "margin": round(Z_95 * POINTS_PER_LOGIT * error),
            "games": sum(t["games"] for key, t in tallies.items() if name in key.split()),
        }
        for name, (logit, error) in sorted(fitted.items(), key=lambda item: item[1])
        if ":" not in name
    }


def save(data: Json) -> None:
    for ladder in data.values():
        ladder["bots"] = fit(ladder["line_ups"])
    draft = DATA.with_suffix(".tmp")
    draft.write_text(json.dumps(data, indent=1) + "\n")
    os.replace(draft, DATA)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ladders", nargs="*", help="all of them by default")
    parser.add_argument("--seconds", type=float, default=0, help="of processor time to spend")
    parser.add_argument("--afresh", action="store_true", help="forget these ladders' games")
    parser.add_argument("--bot", help="play only the line-ups in which it sits")
    given = parser.parse_args()
    data = json.loads(DATA.read_text()) if DATA.exists() else {}
    series = []
    for game in (game for game in registry.every() if not game.solo):
        for variant in dict.fromkeys(preset.variant for preset in game.presets):
            key = f"{game.name}-{variant}".removesuffix("-")
            if given.ladders and key not in given.ladders:
                continue
            if given.afresh or key not in data:
                data[key] = {"bots": {}, "line_ups": {}}
            presets = [preset for preset in game.presets if preset.variant == variant]
            for names in line_ups(game):
                if given.bot and given.bot not in {name.partition(":")[0] for name in names}:
                    continue
                empty = {"games": 0, "seconds": 0, "ahead": [0] * math.comb(len(names), 2)}
                tally = data[key]["line_ups"].setdefault(" ".join(names), empty)
                series.append((game, presets, names, tally))
    if set(given.ladders) - data.keys():
        parser.error(f"the ladders are: {', '.join(data)}")
    if given.bot and (given.afresh or not series):
        parser.error("--bot needs a ladder that has that bot, and does not go with --afresh")
    saved = began = time.process_time()
    # A line-up with no games would leave its bots' ratings a guess.
    while time.process_time() - began < given.seconds or not all(s[3]["games"] for s in series):
        # Games in inverse proportion to the root of their cost give the least total variance.
        # A larger table's many line-ups all measure the same few bots, so each needs fewer.
        play(*min(series, key=lambda s: s[3]["games"] * s[3]["seconds"] * (len(s[2]) - 1) ** 4))
        if time.process_time() - saved > 10:
            save(data)
            saved = time.process_time()
    save(data)
    for key, ladder in data.items():
        for name, bot in ladder["bots"].items():
            print(f"{key:12} {name:8} {bot['rating']} ± {bot['margin']} ({bot['games']} games)")


if __name__ == "__main__":
    main()
