"""What a table does next by itself, and when: deals, bots' moves and clocks."""

import json
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any, Literal

from accounts.models import Pace
from games.engine import chance
from games.engine.game import Game
from games.engine.match import Match
from games.models import Seat
from games.sitting import Sitting

BOT_SECONDS = {"slow": 2.2, "normal": 1.2, "fast": 0.5, "instant": 0.0}
PAUSE_FACTORS = {"slow": 1.6, "normal": 1.0, "fast": 0.7, "instant": 0.0}
OPENING_SECONDS = 1.5
"""The first deal waits at most this long for the players' pages to open."""
RANKED_OPENING_SECONDS = 4.0
"""Players come from the queue a poll apart."""
RUSHED_PAUSE_SECONDS = 0.3
FIRST_MOVE_SECONDS = 90
"""With a time bank, clocks start once everybody has moved; until then each has this long."""
ABSENCE_SECONDS = 60
"""Without a clock, how long friends wait for an absent player before a bot stands in."""
NETWORK_GRACE_SECONDS = 0.4


@dataclass(frozen=True)
class Step:
    at: datetime
    what: Literal["chance", "bot", "prompt", "timeout", "absence"]
    seat: Seat | None = None
    move: str = ""


def pace(sitting: Sitting) -> str:
    """The slowest that anybody at the table asks for."""
    asked = (seat.pace for seat in sitting.people)
    return min(asked, key=Pace.values.index, default=Pace.INSTANT)


def next_step(sitting: Sitting) -> Step | None:
    started = sitting.table.turn_started
    if not sitting.playing or started is None:
        return None
    if sitting.match.due.chance is not None:
        return Step(started + timedelta(seconds=chance_seconds(sitting)), "chance")
    due = [sitting.seats[index] for index in sitting.match.due.seats]
    steps = [step for seat in due for step in _steps_of(sitting, seat, started)]
    return min(steps, key=lambda step: step.at, default=None)


def chance_seconds(sitting: Sitting) -> float:
    if pace(sitting) == Pace.INSTANT:
        return 0
    if sitting.length == 0:
        waits = takes_entropy(sitting) and not all(seat.entropy for seat in sitting.people)
        opening = RANKED_OPENING_SECONDS if sitting.table.is_ranked else OPENING_SECONDS
        return opening if waits else 0
    if not sitting.game.between_rounds(sitting.match.state):
        return 0
    if sitting.table.rushed and nobody_in_game(sitting):
        return RUSHED_PAUSE_SECONDS
    if all(seat.ready_after == sitting.length for seat in sitting.people):
        return 0
    return sitting.game.round_pause * PAUSE_FACTORS[pace(sitting)]


def takes_entropy(sitting: Sitting) -> bool:
    return sitting.game.has_chance and sitting.table.day is None and not is_picked(sitting)


def is_picked(sitting: Sitting) -> bool:
    """Whether the server chooses this table's deal, instead of drawing it from the seed."""
    table = sitting.table
    options = json.dumps(table.options)
    return bool(table.repeated_deal) or _picks(sitting.game, table.seat_count, options)


@lru_cache(maxsize=1000)
def _picks(game: Game[Any], seats: int, options: str) -> bool:
    first = Match.begin(game, seats, json.loads(options)).due.chance
    return first is not None and chance.method(first) == "picked"


def nobody_in_game(sitting: Sitting) -> bool:
    return not any(sitting.game.in_game(sitting.match.state, s.index) for s in sitting.people)


def may_rush(sitting: Sitting) -> bool:
    """Whether only bots are left to play this round."""
    if not sitting.playing or sitting.table.one_device or not sitting.match.due.seats:
        return False
    return not any(sitting.game.in_round(sitting.match.state, s.index) for s in sitting.people)


def banks_run(sitting: Sitting) -> bool:
    return sitting.table.bank_seconds is not None and sitting.everybody_moved


def allowance(sitting: Sitting, seat: Seat) -> float | None:
    """The seconds that a person has for this turn, or None without a clock."""
    table = sitting.table
    if sitting.run_by_bot(seat):
        return None
    if seat.bank is not None:
        return seat.bank if banks_run(sitting) else FIRST_MOVE_SECONDS
    return table.turn_seconds


def _steps_of(sitting: Sitting, seat: Seat, started: datetime) -> list[Step]:
    def after(seconds: float) -> datetime:
        return started + timedelta(seconds=seconds)

    if sitting.run_by_bot(seat):
        # Bots that may all act share one pause, so that a round of passes does not drag.
        bots = sum(sitting.run_by_bot(sitting.seats[index]) for index in sitting.match.due.seats)
        pause = 0 if sitting.table.rushed else BOT_SECONDS[pace(sitting)] / bots
        return [Step(after(pause), "bot", seat)]
    alone = len(sitting.people) == 1
    steps = []
    if prompt := sitting.game.prompt(sitting.match.state, seat.index, alone):
        steps.append(Step(after(prompt.seconds), "prompt", seat, prompt.move))
    if (seconds := allowance(sitting, seat)) is not None:
        steps.append(Step(after(seconds + NETWORK_GRACE_SECONDS), "timeout", seat))
    elif sitting.game.has_stand_ins and not alone:
        since = max(started, seat.seen_at or started)
        steps.append(Step(since + timedelta(seconds=ABSENCE_SECONDS), "absence", seat))
    return steps
