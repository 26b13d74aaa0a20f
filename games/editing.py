"""The one way to change a table: lock, check, append, commit, and only then announce."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import models, transaction

from games import broadcast, history, rows, timing
from games.engine import chance, delta, records
from games.engine.game import Json
from games.engine.match import NOTES, Match, Position
from games.engine.selfplay import chance_entry
from games.models import Actor, Move, Round, Seat, Status, Table
from games.sitting import Sitting


@contextmanager
def editing(code: str) -> Iterator["Edit"]:
    with transaction.atomic():
        edit = Edit.read(code, lock=True)
        yield edit
        edit.save()


def edit_quickly(code: str, work: Callable[["Edit"], None]) -> "Edit":
    """As `editing`, but first without the lock, in two round trips instead of six.

    The work must change only the edit's own rows, as it is done again if another got in first.
    """
    if rows.on_postgres():
        edit = Edit.read(code)
        work(edit)
        if edit.save(locked=False):
            return edit
    with editing(code) as edit:
        work(edit)
    return edit


class Edit(Sitting):
    """A locked table. Change its rows in memory; `save` writes what differs."""

    def __init__(self, table: Table, seats: Sequence[Seat] = ()) -> None:
        super().__init__(table, seats)
        self.moves: list[Move] = []
        self.rounds: list[Round] = []
        self.changed = False
        self.leased = False
        self._as_read = {id(row): dict(vars(row)) for row in (table, *self.seats)}

    def sit(self, index: int, **sitter: Any) -> Seat:
        seat = Seat(table=self.table, index=index, seen_at=self.now, **sitter)
        self.seats = sorted([*self.seats, seat], key=lambda seat: seat.index)
        self.changed = True
        return seat

    def unseat(self, seat: Seat) -> None:
        self.seats.remove(seat)
        seat.delete()
        self.changed = True

    def log(self, entry: Json, actor: Actor) -> None:
        """Append an entry that the rules accept, or raise their `Refusal`."""
        before = self.match
        self.match, events = before.after(entry, self.recall)
        if entry.get("table") not in (*NOTES, "result"):
            self._restart_clocks(before, entry)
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
        self.changed = True
        self._checkpoint()

    def recall(self, length: int) -> Position:
        return history.position_at(self.table, length)

    def deal(self) -> bool:
        """Log the chance that is due, unless picking it takes a process of its own."""
        due = self.match.due.chance
        assert due is not None
        if self.table.repeated_deal and self.length == 0:
            self.log({"chance": self.table.repeated_deal, "by": "picked"}, Actor.HOUSE)
        elif chance.method(due) == "picked":
            return False
        else:
            entropy = [seat.entropy for seat in self.seats if seat.entropy]
            self.log(chance_entry(self.match, self.table.seed, entropy), Actor.HOUSE)
        return True

    def save(self, locked: bool = True) -> bool:
        """Without the lock, it writes nothing and is False if the table has changed meanwhile."""
        table = self.table
        self._settle()
        if self.changed:
            table.seq += 1
        if self.moves or self.rounds:
            table.position = self.match.position
        if self.changed or not self.leased:
            step = None if table.paused else timing.next_step(self)
            table.wake_at = step.at if step else None
        changes, new = self._changes(), [*self.rounds, *self.moves]
        if locked:
            rows.write(changes, new)
        elif not rows.write_unless_changed(table.revision - 1, changes, new):
            return False
        transaction.on_commit(
            lambda: broadcast.table_saved(self, self.moves, self.changed), robust=True
        )
        return True

    def _changes(self) -> list[rows.Change]:
        """Save the new seats, and list what differs in the other rows, the table's first."""
        changes: list[rows.Change] = []
        for seat in self.seats:
            if seat.pk is None:
                seat.save()
            elif values := self._differences(seat):
                changes.append((seat, values))
        if changes or self._differences(self.table):
            self.table.revision += 1
            changes.insert(0, (self.table, self._differences(self.table)))
        return changes

    def _differences(self, row: models.Model) -> dict[str, Any]:
        was = self._as_read[id(row)]
        return {name: now for name, now in vars(row).items() if name in was and now != was[name]}

    def _settle(self) -> None:
        """Do all that follows at once: the start, chance that needs no pause, the end."""
        if self.table.status == Status.WAITING and len(self.seats) == self.table.seat_count:
            if self.table.is_ranked and not Table.objects.filter(rematch=self.table).exists():
                self._draw_seats()
            self.start()
        while self.playing and self.match.due.chance is not None:
            if timing.chance_seconds(self) or not self.deal():
                break
        if self.playing and not self.match.over:
            # Room is left for the closing entries, so that the record still passes the referee.
            if self.length >= records.LONGEST_LOG - 10:
                self.log({"table": "abort"}, Actor.HOUSE)
            elif not self.people:
                self.log({"table": "close"}, Actor.HOUSE)
        if self.playing and self.match.over:
            self._end()

    def start(self) -> None:
        table = self.table
        table.status, table.listed = Status.PLAYING, False
        table.started_at = table.turn_started = self.now
        table.started_seq = table.seq + 1
        for seat in self.seats:
            seat.bank = None if seat.bot else table.bank_seconds
        self.changed = True
        self._checkpoint()

    def _draw_seats(self) -> None:
        self.table.seats.all().delete()
        secrets.SystemRandom().shuffle(self.seats)
        for index, seat in enumerate(self.seats):
            seat.pk, seat.index, seat._state.adding = None, index, True

    def _end(self) -> None:
        table, places = self.table, self.match.due.places
        self.log(self.match.result(), Actor.HOUSE)
        table.status = Status.FINISHED if places else Status.ABORTED
        table.ended_at, table.counted, table.paused = self.now, False, False
        for seat in self.seats:
            seat.place = places[seat.index] if places else None

    def _checkpoint(self) -> None:
        number = self.game.round(self.match.state)
        if number > self.table.round:
            self.table.round = number
            self.table.rushed = self.table.rushed and timing.nobody_in_game(self)
            position = self.match.position
            self.rounds.append(
                Round(table=self.table, number=number, length=self.length, position=position)
            )

    def _restart_clocks(self, before: Match, entry: Json) -> None:
        table = self.table
        if table.turn_started and all(before.position["moves"]):
            gone = max(0.0, (self.now - table.turn_started).total_seconds())
            for seat in (self.seats[index] for index in before.due.seats):
                if seat.bank is not None:
                    bonus = table.increment_seconds if "move" in entry else 0
                    seat.bank = max(0.0, seat.bank - gone) + bonus
        table.turn_started = self.now
        table.offer = None
