"""Kon's levels against each other and against one-line tactics, and how the styles differ.

    python -m benchmarks.kon_tournament [--deals 200] [levels] [tactics] [styles] [daily]

Deals are paired: one seed is played once with the challenger in each seat.
"""

import argparse
from collections import Counter, deque
from collections.abc import Sequence
from random import Random

from benchmarks import confidence
from games.engine.game import View
from games.engine.match import Match
from games.engine.selfplay import Policy, play_out
from games.rules.kon import GAME
from games.rules.kon.daily import DAILY, score
from games.rules.kon.state import TARGET, points


def win_rate(challenger: str | Policy, field: str | Policy, seats: int, deals: int) -> str:
    """The challenger's share of first places, with an interval over the independent deals."""
    samples = []
    for deal in range(deals):
        won = 0.0
        for seat in range(seats):
            players = [challenger if other == seat else field for other in range(seats)]
            game = play_out(Match.begin(GAME, seats, {}), players, f"tournament {deal}")
            places = deque(game, maxlen=1)[0][1].due.places
            assert places
            won += (places[seat] == 1) / places.count(1)
        samples.append(won / seats)
    mean, margin = confidence.mean(samples)
    return f"{mean:.1%} ± {margin:.1%}"


def stop_at(limit: int, uses_hand: bool) -> Policy:
    """Flip up to the limit; with `uses_hand`, play the card that reaches it if there is one."""

    def tactic(view: View, legal: Sequence[str], rng: Random) -> str:
        total = view["sums"][view["seat"]]
        if total >= limit or "flip" not in legal:
            return "stop"
        reaching = [card for card in view["hand"] if limit <= total + points(card) <= TARGET]
        return f"play {max(reaching, key=points)}" if uses_hand and reaching else "flip"

    return tactic


def levels(deals: int) -> None:
    for weaker, stronger in zip(GAME.levels, GAME.levels[1:], strict=False):
        duel, four = win_rate(stronger, weaker, 2, deals), win_rate(stronger, weaker, 4, deals // 4)
        print(f"{stronger} against one {weaker}: {duel}; against three: {four}", flush=True)


def tactics(deals: int) -> None:
    for uses_hand in (False, True):
        for limit in range(12, TARGET + 1):
            tactic = stop_at(limit, uses_hand)
            rates = [f"{bot} {win_rate(tactic, bot, 2, deals // 4)}" for bot in GAME.levels[:3]]
            name = f"stop at {limit}{', with the hand' if uses_hand else ''}"
            print(f"{name} against {', '.join(rates)}", flush=True)


def styles(deals: int) -> None:
    """Each style at a table with two medium bots."""
    for style in ("medium", *GAME.styles):
        seen: Counter[str] = Counter()
        for deal in range(deals):
            seat = deal % 3
            players = [style if other == seat else "medium" for other in range(3)]
            for _entry, match, events in play_out(Match.begin(GAME, 3, {}), players, str(deal)):
                for event in events:
                    seen["rounds"] += event["type"] == "deal" and GAME.in_game(match.state, seat)
                    if event.get("seat") == seat:
                        seen[event["type"]] += 1
                        seen["stopped on"] += event["sum"] if event["type"] == "stop" else 0
                        seen["risky"] += event["type"] == "flip" and event["before"] > 11
                        seen["attacks"] += event.get("target", seat) != seat
                        seen["own fault"] += event["type"] == "collapse" and event["by"] is None
            seen["wins"] += (match.due.places or [])[seat] == 1
        rounds = seen["rounds"] / 100
        print(
            f"{style}: in 100 rounds {seen['risky'] / rounds:.0f} flips from 12 up,"
            f" {seen['own fault'] / rounds:.0f} collapses by its own card,"
            f" {seen['attacks'] / rounds:.0f} cards at rivals;"
            f" stops on {seen['stopped on'] / seen['stop']:.1f};"
            f" wins {confidence.share(seen['wins'], deals)}",
            flush=True,
        )


def daily(deals: int) -> None:
    """How well the score of the day tells the levels apart on one and the same deal."""
    opening, weaker = Match.begin(GAME, 1 + len(DAILY.bots), DAILY.options), None
    for level in GAME.levels:
        games = (play_out(opening, [level, *DAILY.bots], f"day {day}") for day in range(deals))
        scores = [score(deque(game, maxlen=1)[0][1].state, 0) for game in games]
        line = "{}: {:.1f} ± {:.1f}".format(level, *confidence.mean(scores))
        if weaker:
            leads = [mine - theirs for mine, theirs in zip(scores, weaker, strict=True)]
            above, below = sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads)
            line += f"; above the level before on {above} days, below on {below}, of {deals}"
        print(line, flush=True)
        weaker = scores


def main() -> None:
    parts = {"levels": levels, "tactics": tactics, "styles": styles, "daily": daily}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts), help=", ".join(parts))
    parser.add_argument("--deals", type=int, default=200)
    given = parser.parse_args()
    for part in given.parts:
        parts[part](given.deals)


if __name__ == "__main__":
    main()
