"""Checks what Kon tells a newcomer: the tips, and the chance of being toppled.

python -m benchmarks.kon_tips [--tips 1000] [--games 200] [--rounds 3000] [review] [wins] [toppled]
"""

import argparse
import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from statistics import fmean

from benchmarks import confidence
from benchmarks.kon_review import played, review
from games.engine.cards import DECK_36
from games.engine.game import View
from games.engine.options import complete
from games.rules.kon import GAME
from games.rules.kon.coach import facts
from games.rules.kon.game import PARTY, QUICK

FIRST_GAMES = {"an easy bot": ["easy"], "a mixed company": list(GAME.styles)[:2]}


def follow(view: View, legal: Sequence[str], rng: Random) -> str:
    return str(GAME.tip(view, legal)["move"])


def graded(tips: int) -> None:
    """The site's own review of games in which every tip was followed."""
    tables = [(rivals, QUICK) for rivals in FIRST_GAMES.values()] + [(["medium"] * 3, PARTY)]
    grades = Counter[str]()
    for game, (rivals, options) in enumerate(itertools.cycle(tables)):
        if grades.total() >= tips:
            break
        whole = review(*played([follow, *rivals], options, f"tips {game}"), 0)
        grades.update(move["grade"] for move in whole["moves"])
    print(f"{grades.total()} tips followed in {game} games: {dict(grades)}", flush=True)


def wins(games: int) -> None:
    for name, rivals in FIRST_GAMES.items():
        won = sum(played([follow, *rivals], QUICK, f"first {n}")[1][0] == 1 for n in range(games))
        print(f"following the tips against {name}: {confidence.share(won, games)}", flush=True)


def forecasts(level: str, seats: int, seed: str) -> Iterator[tuple[float, bool]]:
    """In one round, each chance that the board would show, and whether the tower was toppled
    before its owner's next turn."""
    state, rng = GAME.start(seats, complete(GAME.options, {})), Random(seed)
    GAME.deal(state, " ".join(rng.sample(DECK_36, len(DECK_36))))
    said: dict[int, float] = {}
    while (seat := state["turn"]) is not None and not state["awaited"]:
        if seat in said:
            yield said.pop(seat), False
        view = GAME.view(state, seat)
        move = GAME.choose(level, view, GAME.moves(state, seat), rng)
        if move.startswith(("flip", "play")) and (risk := facts.topple_risk_of(view, move)):
            said[seat] = risk
        for event in GAME.play(state, seat, move):
            if event["type"] == "collapse" and event["seat"] in said:
                yield said.pop(event["seat"]), event["by"] is not None
    yield from ((risk, False) for risk in said.values())


def toppled(rounds: int) -> None:
    for level in ("easy", "medium", "expert"):
        pairs = [p for n in range(rounds) for p in forecasts(level, 2 + n % 5, f"toppled {n}")]
        for low, high in itertools.pairwise((0, 0.2, 0.4, 0.6, 0.8, 1.01)):
            if band := [pair for pair in pairs if low <= pair[0] < high]:
                fell = confidence.share(sum(fell for _, fell in band), len(band))
                print(f"{level}: said {fmean(risk for risk, _ in band):.0%}, toppled {fell}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["review", "wins", "toppled"])
    parser.add_argument("--tips", type=int, default=1000)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=3000)
    given = parser.parse_args()
    if "review" in given.parts:
        graded(given.tips)
    if "wins" in given.parts:
        wins(given.games)
    if "toppled" in given.parts:
        toppled(given.rounds)


if __name__ == "__main__":
    main()
