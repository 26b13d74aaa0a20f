"""A result's story beside the one that the whole review gives: `python -m benchmarks.stories`."""

import argparse
import os
from collections import Counter
from math import inf

import django

from background.processes import timed
from games.engine import registry
from games.engine.game import Json
from games.engine.match import Match
from games.engine.selfplay import play_out

PLAYERS = (("medium", "medium"), ("easy", "medium"), ("medium", "hard"), ("medium", "easy"))
TABLES = ("chess:2", "draughts:2", "ugolki:2", "nardy:2", "durak:2", "durak:3")
LONGEST_SECONDS = 600


def record_of(name: str, seats: int, number: int) -> Json:
    game, (own, other) = registry.find(name), PLAYERS[number % len(PLAYERS)]
    steps = list(play_out(Match.begin(game, seats, {}), [own] + [other] * (seats - 1), f"{number}"))
    log = [*(entry for entry, _match, _events in steps), steps[-1][1].result()]
    return {"format": 1, "game": name, "rules": game.rules, "seats": seats, "log": log}


def compare(record: Json) -> Counter[str]:
    from games.analysis import glance, marks, report, story

    log = record["log"]
    (quick, glancing), (whole, reviewing) = (
        timed(LONGEST_SECONDS, marks.piece, record, 0, inf, each) for each in (True, False)
    )
    review = report.of_seat(whole.marks, whole.judge, 0, record["seats"])
    sentence, swing = story.plot(log, glance.of_seat(quick.marks, quick.judge, log, 0))
    # With no accuracy, the review's chart is put in the same few sentences.
    due_sentence, due = story.plot(log, review | {"accuracy": None})
    apart = abs(swing.at - due.at) if swing and due else 0 if swing == due else len(log)
    return Counter(
        glance_ms=round(1000 * glancing),
        review_ms=round(1000 * reviewing),
        sentence=sentence.split(":")[0] == due_sentence.split(":")[0],
        moment=apart == 0,
        near=apart <= 2,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=TABLES, help="each is GAME:SEATS")
    parser.add_argument("--games", type=int, default=16)
    given = parser.parse_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "konsite.settings")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    django.setup()
    for name, seats in (table.split(":") for table in given.tables):
        records = (record_of(name, int(seats), number) for number in range(given.games))
        found = sum(map(compare, records), Counter[str]())
        print(
            f"{name}, {seats} seats: a glance takes {found['glance_ms'] / given.games:.0f} ms and "
            f"a review {found['review_ms'] / given.games:.0f}. Of {given.games} games, the "
            f"sentence is the same in {found['sentence']} and the turning moment in "
            f"{found['moment']}; it is within two entries in {found['near']}.",
            flush=True,
        )


if __name__ == "__main__":
    main()
