"""Checks Kon's review: luck averages zero, skill orders the levels, the chances come true.

    python -m benchmarks.kon_review [--games 120] [speed] [luck] [skill] [calibration]

Each level plays quick games against hard bots at two and three seats, on deals of its own.
"""

import argparse
import itertools
import time
from collections.abc import Iterator, Sequence
from random import Random

from benchmarks import confidence
from games.analysis import marks, report
from games.engine.game import Json
from games.engine.match import Match
from games.engine.options import Options
from games.engine.records import FORMAT
from games.engine.selfplay import Policy, play_out
from games.rules.kon import GAME
from games.rules.kon.game import QUICK
from games.rules.kon.state import KonState

PARTS = ("result", "skill", "luck", "accuracy")
Steps = list[tuple[int, KonState, Json]]


def played(
    players: Sequence[str | Policy], options: Options, seed: str
) -> tuple[list[Steps], list[int]]:
    """A game's steps by round, and its places."""
    before = Match.begin(GAME, len(players), options)
    by_round: dict[int, Steps] = {}
    for index, (entry, match, _events) in enumerate(play_out(before, players, seed)):
        by_round.setdefault(GAME.round(match.state), []).append((index, before.state, entry))
        before = match
    return list(by_round.values()), before.due.places or []


def review(rounds: list[Steps], places: list[int], seat: int) -> Json:
    """The site's review of the game, with the parts of its result beside the other fields."""
    log = [entry for _index, _state, entry in itertools.chain(*rounds)]
    record = {"format": FORMAT, "game": GAME.name, "rules": GAME.rules, "seats": len(places)}
    piece = marks.piece(record | {"options": rounds[0][0][1]["options"], "log": log})
    found = report.of_seat(piece.marks, piece.judge, seat, len(places))
    return found | dict(found["split"])


def interval(samples: Sequence[float]) -> str:
    return "{:+.3f} ± {:.3f}".format(*confidence.mean(samples))


def games_of(level: str, games: int) -> Iterator[tuple[list[Steps], list[int], int]]:
    for game in range(games):
        seats = 2 + game % 2
        seat = game // 2 % seats
        players = [level if other == seat else "hard" for other in range(seats)]
        yield *played(players, QUICK, f"review {level} {game}"), seat


def luck(games: int) -> None:
    lucks = []
    for level in GAME.levels:
        reviews = [review(*game) for game in games_of(level, games)]
        figures = [f"{part} {interval([each[part] for each in reviews])}" for part in PARTS]
        print(f"{level}: {', '.join(figures)}", flush=True)
        lucks += [each["luck"] for each in reviews]
    print(f"luck over all {len(lucks)} games: {interval(lucks)}")


def skill(games: int) -> None:
    """Skill alone, which is far cheaper than a whole review."""
    for level in GAME.levels:
        skills = [
            sum(
                (verdict := GAME.judge().weigh(state, seat, entry["move"])).par - verdict.cost
                for _index, state, entry in itertools.chain(*rounds)
                if entry.get("seat") == seat
            )
            for rounds, _places, seat in games_of(level, games)
        ]
        print(f"{level}: skill {interval(skills)}", flush=True)


def calibration(games: int) -> None:
    """Among experts, the hint that opens round 4 against how the game ended."""
    forecasts = []
    for game in range(5 * games):
        rounds, places = played(["expert"] * (2 + game % 3), QUICK, f"calibration {game}")
        if len(rounds) >= 4:
            _index, state, entry = rounds[3][1]
            view, legal = GAME.view(state, entry["seat"]), GAME.moves(state, entry["seat"])
            chance = GAME.hint(view, legal, Random(0))["chance"]
            forecasts.append((chance, places[entry["seat"]] == 1))
    for low, high in itertools.pairwise((0, 0.2, 0.4, 0.6, 0.8, 1)):
        if band := [(chance, won) for chance, won in forecasts if low <= chance < high]:
            said, wins = sum(chance for chance, _ in band) / len(band), sum(won for _, won in band)
            print(f"said {said:.1%}, won {confidence.share(wins, len(band))}")


def speed(games: int) -> None:
    for seats in (2, 4, 6):
        rounds, places = played(["expert"] * seats, {}, "speed")
        start = time.process_time()
        review(rounds, places, places.index(1))
        print(f"{seats} seats, {len(rounds)} rounds: {time.process_time() - start:.1f} s")


def main() -> None:
    parts = {"speed": speed, "luck": luck, "skill": skill, "calibration": calibration}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts), help=", ".join(parts))
    parser.add_argument("--games", type=int, default=120, help="for each level")
    given = parser.parse_args()
    for part in given.parts:
        parts[part](given.games)


if __name__ == "__main__":
    main()
