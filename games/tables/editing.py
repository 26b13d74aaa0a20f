"""The one way to change a table: lock, check, append, commit, and only then announce."""

import secrets
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any, NamedTuple, cast

from django.db import models, transaction

from core.hooks import Hook
from games import signals
from games.engine import chance, delta, records
from games.engine.clock import Clock
from games.engine.dealing import chance_entry
from games.engine.entries import (
    Act,
    ChanceEntry,
    Entry,
    MoveEntry,
    TableEntry,
    VoidReason,
    act_of,
    mover_of,
)
from games.engine.match import NOTES, Match, Position
from games.models import Actor, Move, Round, Seat, Status, Table
from games.tables import absence, broadcast, history, rows, same_cards, schedule
from games.tables.outages import Uptime
from games.tables.snapshot import CODE, Offer, Snapshot

UNSEEN_FIELDS = frozenset(
    {
        *("revision", "wake_at", "lease_until", "downtime_seen", "turn_started", "position"),
        *("seen_at", "dropped", "by_token", "entropy", "misses", "played_seconds", "spare_seconds"),
    }
)
"""A change of any other field of a table or a seat is announced."""

before_start: Hook[["Edit"], None] = Hook()
"""A full table is about to start its game. Hooks may fill in its seats' ratings."""


@contextmanager
def editing(code: str, playing: bool = False) -> Iterator["Edit"]:
    """With `playing`, a live game is not read again while its revision is what this process saved.

    That is for play itself. Work that follows a change of a user must read the user afresh.
    """
    # They are taken before the lock, so that they cannot be newer than what it reads.
    memory = rows.memory() if playing else {}
    known = memory.pop(code, None)
    with transaction.atomic():
        edit = Edit.of(rows.lock(code, known) if CODE.fullmatch(code) else None)
        yield edit
        edit.follow_on()
        _save([edit], memory)


@contextmanager
def editing_together(codes: Collection[str]) -> Iterator[list["Edit"]]:
    """Edits of live games that share their lock, their write and their commit.

    It never waits for a table, and leaves out one that is held. Afterwards the list has only the
    edits that were saved: a game that ends takes other locks, so it must be edited alone.
    """
    memory = rows.memory()
    with transaction.atomic():
        edits = [Edit.of(found) for found in rows.lock_free(codes, memory)]
        edits = [edit for edit in edits if edit.goes_on_live]
        yield edits
        for edit in edits:
            edit.follow_on()
        edits[:] = [edit for edit in edits if edit.goes_on_live]
        _save(edits, memory)


class Saving(NamedTuple):
    statements: list[rows.Statement]
    afterwards: Callable[[], None]


def _save(edits: Sequence["Edit"], memory: dict[str, rows.Rows]) -> None:
    savings = [edit.settle(memory) for edit in edits]
    rows.write(statement for saving in savings for statement in saving.statements)
    for saving in savings:
        saving.afterwards()


class Edit(Snapshot):
    """A locked table. Change its rows in memory; `save` writes and announces what differs."""

    def __init__(
        self, table: Table, seats: Sequence[Seat] = (), uptime: Uptime | None = None
    ) -> None:
        super().__init__(table, seats, uptime)
        self.moves: list[Move] = []
        self.rounds: list[Round] = []
        self.recalled: dict[int, Position] = {}
        """Positions by their length, for undoing entries of this very edit."""
        self._as_read = {id(row): dict(vars(row)) for row in (table, *self.seats)}
        self._connections_as_read = self._connections()
        self.status_before = table.status
        self._announced = False
        self._asked_at: datetime | None = None
        self._downtime_repaid = self.downtime_owed
        if self._downtime_repaid and self.playing:
            self.set_clock(self.clock)
            self._announced = bool(self.clock.running)
        table.downtime_seen = self.uptime.downtime

    @property
    def acted_at(self) -> datetime:
        """The moment, by the table's clock, up to which a player's time is charged."""
        return min(self.now, self._asked_at + self._downtime_repaid) if self._asked_at else self.now

    def asked_at(self, moment: datetime) -> None:
        """The request reached the server then: its wait for the database is nobody's time."""
        self._asked_at = moment

    @property
    def changed(self) -> bool:
        """Whether viewers have anything new to see."""
        return (
            self._announced
            or bool(self.moves)
            or self._connections() != self._connections_as_read
            or any(
                id(row) not in self._as_read or not self._differences(row).keys() <= UNSEEN_FIELDS
                for row in (self.table, *self.seats)
            )
        )

    @property
    def goes_on_live(self) -> bool:
        is_playing = self.status_before == self.table.status == Status.PLAYING
        return is_playing and not self.table.turn_days

    def announce(self) -> None:
        """For what frames show and no row of the table holds, such as a player's name."""
        self._announced = True

    def sit(self, index: int, **sitter: Any) -> Seat:
        seat = Seat(table=self.table, index=index, **{"seen_at": self.now} | sitter)
        self.seats = sorted([*self.seats, seat], key=lambda seat: seat.index)
        return seat

    def unseat(self, seat: Seat) -> None:
        self.seats.remove(seat)
        self._as_read.pop(id(seat), None)
        seat.delete()
        self.announce()

    def reseat(self, indexes: Sequence[int]) -> None:
        """Give the seats new numbers. Their rows are made anew, as no two may ever share one."""
        self.table.seats.all().delete()
        for seat, index in zip(self.seats, indexes, strict=True):
            seat.pk, seat.index, seat._state.adding = None, index, True
        self.seats.sort(key=lambda seat: seat.index)
        self.announce()

    def log(self, entry: Entry, actor: Actor) -> None:
        """Append an entry that the rules accept, or raise their `Refusal`."""
        before, clock = self.match, self.clock
        self.match, events = before.after(entry, self.recall)
        if act_of(entry) not in (*NOTES, Act.RESULT):
            self._pass_turn(entry, actor, before, clock)
        # Whatever a bot was thinking of is out of date.
        self.table.lease_until = None
        self.moves.append(
            Move(
                table=self.table,
                index=before.position["length"],
                seq=self.table.seq + 1,
                actor=actor,
                entry=entry,
                events=events,
                delta=delta.between(before.position, self.match.position),
                created_at=self.now,
            )
        )
        self._checkpoint()

    def recall(self, length: int) -> Position:
        return self.recalled.get(length) or history.position_at(self.table, length)

    def set_clock(self, clock: Clock) -> None:
        self.table.turn_started = clock.turn_started
        for seat, time in zip(self.seats, clock.seats, strict=True):
            seat.bank, seat.extra_seconds, seat.spare_seconds = time.bank, time.extra, time.spare

    def mark_missing(self) -> None:
        missing = absence.missing(self)
        for seat in self.seats:
            seat.missing = seat in missing

    def deal(self) -> bool:
        """Log the chance that is due, unless picking it takes a process of its own."""
        due = self.match.due.chance
        assert due is not None
        if self.table.repeated_deal and self.length == 0:
            self.log(ChanceEntry(chance=self.table.repeated_deal, by="picked"), Actor.HOUSE)
        elif repeated := same_cards.repeated_deal(self.table, self.match):
            self.log(repeated, Actor.HOUSE)
        elif chance.method(due) == "picked":
            return False
        else:
            entropy = [seat.entropy for seat in self.seats if seat.entropy]
            self.log(chance_entry(self.match, self.table.seed, entropy), Actor.HOUSE)
        return True

    def start(self) -> None:
        before_start.run(self)
        table = self.table
        table.status, table.listed = Status.PLAYING, False
        table.started_at = table.turn_started = self.now
        table.started_seq = table.seq + 1
        for seat in self.seats:
            seat.bank = None if seat.bot else table.bank_seconds
        self._checkpoint()

    def save(self) -> None:
        """For a new table, which `editing` cannot have read."""
        self.follow_on()
        _save([self], {})

    def settle(self, memory: dict[str, rows.Rows]) -> Saving:
        """Bring the table's row in line with the rest, and say how all of it is saved."""
        table, changed = self.table, self.changed
        if changed:
            table.seq += 1
        if self.moves or self.rounds:
            table.position = self.match.position
        settled = self.fixed()
        step = schedule.next_step_of(settled)
        table.wake_at = step.at if step else None

        def remember() -> None:
            if self.playing and not table.turn_days:
                memory[table.code] = rows.Rows(table, self.seats, None, self.named)

        def tell() -> None:
            shown = settled
            # Before the announcement, which the next move may follow at once.
            transaction.on_commit(remember)
            if changed and not self.goes_on_live:
                signals.table_saving.send(None, edit=self)
                shown = self.fixed()
            transaction.on_commit(lambda: broadcast.saved(shown, self.moves, changed), robust=True)

        return Saving(rows.statements(self._changes(), [*self.rounds, *self.moves]), tell)

    def _connections(self) -> list[tuple[bool, bool]]:
        """What the others are shown of each player's presence; nothing if there are no others."""
        people = self.people
        shown = people if len(people) > 1 else []
        return [(self.is_present(seat), absence.is_reconnecting(self, seat)) for seat in shown]

    def _changes(self) -> list[tuple[models.Model, dict[str, Any]]]:
        """Save the new seats, and list what differs in the other rows, the table's first."""
        changes: list[tuple[models.Model, dict[str, Any]]] = []
        for seat in self.seats:
            if seat.pk is None:
                seat.save()
            elif values := self._differences(seat):
                changes.append((seat, values))
        own = self._differences(self.table)
        if changes or own:
            self.table.revision += 1
            changes.insert(0, (self.table, own | {"revision": self.table.revision}))
        return changes

    def _differences(self, row: models.Model) -> dict[str, Any]:
        was, values = self._as_read[id(row)], vars(row)
        if was == values:
            return {}
        return {name: now for name, now in values.items() if name in was and now != was[name]}

    def follow_on(self) -> None:
        """Do all that follows at once: the start, chance that needs no pause, the end."""
        if self.table.status == Status.WAITING and len(self.seats) == self.table.seat_count:
            if self.policy.draws_seats and not Table.objects.filter(rematch=self.table).exists():
                self.reseat(secrets.SystemRandom().sample(range(len(self.seats)), len(self.seats)))
            self.start()
        while self.playing and self.match.due.chance is not None and not self._is_unwanted():
            if self.table.is_held or schedule.chance_pause(self) or not self.deal():
                break
        if self.playing and not self.match.over:
            # Room is left for the closing entries, so that the record still passes the referee.
            if self.length >= records.LONGEST_LOG - 10:
                self.log(TableEntry(table=Act.ABORT, reason=VoidReason.TOO_LONG), Actor.HOUSE)
            elif self._is_unwanted():
                self.log(TableEntry(table=Act.CLOSE), Actor.HOUSE)
        if self.playing and self.match.over:
            self._end()
        self.mark_missing()

    def _is_unwanted(self) -> bool:
        ends = self.policy.ends_with_its_people
        is_empty = schedule.only_bots_play(self) if ends else not self.people
        return is_empty and not schedule.is_played_out(self)

    def _end(self) -> None:
        table, places = self.table, self.match.due.places
        result = self.match.result()
        if table.played_seconds is not None:
            result["seconds"] = table.played_seconds
        self.log(result, Actor.HOUSE)
        table.status = Status.FINISHED if places else Status.ABORTED
        table.ended_at, table.counted, table.paused = self.now, False, False
        for seat in self.seats:
            seat.place = places[seat.index] if places else None

    def _checkpoint(self) -> None:
        number = self.game.round(self.match.state)
        if number > self.table.round:
            self.table.round = number
            self.table.rushed = self.table.rushed and schedule.only_bots_play(self)
            position = self.match.position
            self.rounds.append(
                Round(table=self.table, number=number, length=self.length, position=position)
            )

    def _pass_turn(self, entry: Entry, actor: Actor, before: Match, clock: Clock) -> None:
        """What a change of position does to the clock, to an offer, and to what can be undone."""
        table, mover = self.table, mover_of(entry)
        earns = mover is not None and self.game.earns_time(cast(MoveEntry, entry)["move"])
        clock = clock.after_turn(self.acted_at, self.now, mover if earns else None)
        in_force = list(table.moves_in_force or [0] * table.seat_count)
        if mover is not None:
            in_force[mover] += 1
            self.seats[mover].has_moved |= actor == Actor.PERSON
        elif "chance" in entry:
            in_force = [0] * table.seat_count
        elif act_of(entry) == Act.UNDO:
            for seat, earlier in before.taken_back(cast(TableEntry, entry)["seat"], self.recall):
                in_force[seat] -= 1
                # Moves earn no increment until everybody has made one.
                clock = clock.after_takeback(seat) if all(earlier["moves"]) else clock
        if self.game.allows_undo:
            table.moves_in_force = in_force
        self.set_clock(clock)
        # Only a draw offer outlives a change of position, and only its sender's own move.
        lasting = Offer(kind=Act.DRAW, seat=mover, declined=False) if mover is not None else None
        table.offers = [offer for offer in self.offers if offer == lasting] or None
