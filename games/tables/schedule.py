"""What a table does next by itself, and when: deals, bots' moves and clocks."""

import json
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from functools import lru_cache
from typing import Any

from accounts.models import Pace
from games.engine import chance
from games.engine.clock import Clock
from games.engine.game import Game, Prompt
from games.engine.match import Match
from games.engine.texts import Refusal
from games.models import ABSENT_AFTER, Seat
from games.tables import absence
from games.tables.snapshot import Snapshot, remembered

BOT_SECONDS = {"slow": 2.2, "normal": 1.2, "fast": 0.5, "instant": 0.0}
PAUSE_FACTORS = {"slow": 1.6, "normal": 1.0, "fast": 0.7, "instant": 0.0}
RUSHED_PAUSE_SECONDS = 0.3
PACES = Pace.values


class Task(StrEnum):
    CHANCE = "chance"
    BOT = "bot"
    PROMPT = "prompt"
    TIMEOUT = "timeout"
    ABSENCE = "absence"
    """Tell the others that they need not wait for this player any longer."""


@dataclass(frozen=True)
class Step:
    at: datetime
    what: Task
    seat: Seat | None = None
    move: str = ""


def pace_of(snapshot: Snapshot) -> str:
    """The slowest that anybody at the table asks for."""
    return min((seat.pace for seat in snapshot.people), key=PACES.index, default=Pace.INSTANT)


def bot_pause(snapshot: Snapshot) -> float:
    return 0 if snapshot.table.rushed else BOT_SECONDS[pace_of(snapshot)]


@remembered
def next_step_of(snapshot: Snapshot) -> Step | None:
    if not snapshot.playing or snapshot.table.paused or snapshot.table.is_held:
        return None
    clock = snapshot.clock
    if snapshot.match.due.chance is not None:
        at = _after_lease(snapshot, clock, chance_pause(snapshot))
        if (reader := reader_of(snapshot)) and reader.seen_at:
            # By then they have shown life again, or the table is deserted and pauses.
            at = max(at, reader.seen_at + 2 * ABSENT_AFTER)
        return Step(at, Task.CHANCE)
    steps = [step for seat in snapshot.due_seats for step in _steps_of(snapshot, seat, clock)]
    for end, seat in absence.patience_ends(snapshot):
        if not seat.missing:
            steps.append(Step(end, Task.ABSENCE, seat))
    return min(steps, key=lambda step: step.at, default=None)


def chance_pause(snapshot: Snapshot) -> float:
    """The seconds for which the chance that is due waits."""
    if pace_of(snapshot) == Pace.INSTANT:
        return 0
    if snapshot.length == 0:
        waits = wants_entropy(snapshot) and not all(seat.entropy for seat in snapshot.people)
        return snapshot.policy.opening_seconds if waits else 0
    if not snapshot.game.between_rounds(snapshot.match.state):
        return 0
    if snapshot.table.rushed and only_bots_play(snapshot):
        return RUSHED_PAUSE_SECONDS
    if all(seat.ready_after == snapshot.length for seat in snapshot.people):
        return 0
    return snapshot.game.round_pause * PAUSE_FACTORS[pace_of(snapshot)]


def reader_of(snapshot: Snapshot) -> Seat | None:
    """The person, alone with bots, for whose word the next round waits."""
    people = snapshot.people
    if len(people) != 1 or not snapshot.policy.pauses or people[0].stand_in:
        return None
    pauses = snapshot.length and chance_pause(snapshot) > RUSHED_PAUSE_SECONDS
    return people[0] if pauses else None


def wants_entropy(snapshot: Snapshot) -> bool:
    is_fixed = snapshot.table.day is not None or snapshot.table.is_held or has_picked_deal(snapshot)
    return snapshot.game.has_chance and not is_fixed


def has_picked_deal(snapshot: Snapshot) -> bool:
    """Whether the server chooses this table's deal, instead of drawing it from the seed."""
    table = snapshot.table
    options = json.dumps(table.options)
    return bool(table.repeated_deal) or _picks(snapshot.game, table.seat_count, options)


@lru_cache(maxsize=1000)
def _picks(game: Game[Any], seats: int, options: str) -> bool:
    try:
        first = Match.begin(game, seats, json.loads(options)).due.chance
    except Refusal:
        # The table is older than the retirement of one of its options.
        return False
    return first is not None and chance.method(first) == "picked"


def only_bots_play(snapshot: Snapshot) -> bool:
    return not any(snapshot.is_in_game(seat) for seat in snapshot.peoples_seats)


def is_played_out(snapshot: Snapshot) -> bool:
    """Whether bots finish the game even unwatched: whoever has gone out shares a team's result."""
    leavers = snapshot.match.position["leavers"]
    waiting = (seat.user_id and seat.index not in leavers for seat in snapshot.seats)
    return snapshot.match.teams is not None and any(waiting) and only_bots_play(snapshot)


def prompt_for(snapshot: Snapshot, seat: Seat) -> Prompt | None:
    game, state = snapshot.game, snapshot.match.state
    prompt = game.prompt(state, seat.index, len(snapshot.people) == 1)
    if game.offers_auto_pass and seat.user and seat.user.auto_pass and not seat.by_token:
        prompt = game.prompt(state, seat.index, True) or prompt
    return prompt if prompt and (prompt.for_programs or not seat.by_token) else None


def _steps_of(snapshot: Snapshot, seat: Seat, clock: Clock) -> list[Step]:
    if snapshot.run_by_bot(seat):
        # Bots that may all act share one pause, so that a round of passes does not drag.
        bots = sum(map(snapshot.run_by_bot, snapshot.due_seats))
        return [Step(_after_lease(snapshot, clock, bot_pause(snapshot) / bots), Task.BOT, seat)]
    steps = []
    if prompt := prompt_for(snapshot, seat):
        at = clock.turn_started + timedelta(seconds=prompt.seconds)
        steps.append(Step(max(at, clock.held_until or at), Task.PROMPT, seat, prompt.move))
    if deadline := clock.deadline(seat.index):
        steps.append(Step(deadline, Task.TIMEOUT, seat))
    return steps


def _after_lease(snapshot: Snapshot, clock: Clock, pause: float) -> datetime:
    """While one worker thinks for the table, no other starts to."""
    at = clock.turn_started + timedelta(seconds=pause)
    return max(at, snapshot.table.lease_until or at)
