"""A game together with what its table did: resigning, flags, draws, undo.

The referee and live tables both advance by `Match.after`, so they cannot disagree.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypedDict

import orjson

from games.engine import chance
from games.engine.events import Event
from games.engine.game import Due, Game, Json, View, places_by
from games.engine.options import complete
from games.engine.texts import Refusal

LONGEST_MOVE = 200
NOTES = ("timeout", "standin", "return")
"""Table entries that explain the log and change nothing in the game."""
SEAT_KINDS = (*NOTES, "resign", "leave", "flag", "undo")
TABLE_KINDS = (*SEAT_KINDS, "draw", "close", "abort", "resume", "result")


class Position(TypedDict):
    game: Any
    length: int
    draws: int
    moves: list[int]
    """How many moves each seat has made, undone ones included."""
    leavers: list[int]
    last_move: list[int] | None
    """The log index and seat of the last move in force, while it can be undone."""
    ending: str | None
    """The kind of the table entry that cut the game short."""


Recall = Callable[[int], Position]
"""The position after that many log entries."""


@dataclass(frozen=True)
class Match:
    game: Game[Any]
    position: Position

    @classmethod
    def begin(cls, game: Game[Any], seats: int, options: Mapping[str, object]) -> "Match":
        if seats not in game.seat_counts:
            raise Refusal(
                "This game seats from %(low)s to %(high)s.",
                low=game.seat_counts[0],
                high=game.seat_counts[-1],
            )
        position = Position(
            game=game.start(seats, complete(game.options, options)),
            length=0,
            draws=0,
            moves=[0] * seats,
            leavers=[],
            last_move=None,
            ending=None,
        )
        return cls(game, _copy(position))

    @property
    def state(self) -> Any:
        return self.position["game"]

    @property
    def seats(self) -> int:
        return len(self.position["moves"])

    @cached_property
    def due(self) -> Due:
        ending = self.position["ending"]
        if ending == "abort" or (ending and self.seats == 1):
            return Due()
        if ending:
            standings = None if ending in ("draw", "flag_draw") else self.game.standings(self.state)
            return Due(places=self._leavers_last(standings or [1] * self.seats))
        due = self.game.due(self.state)
        return Due(places=self._leavers_last(due.places)) if due.places else due

    @property
    def over(self) -> bool:
        return not self.due.seats and self.due.chance is None

    def legal(self, seat: int | None) -> list[str]:
        if seat is None or seat not in self.due.seats:
            return []
        return self.game.moves(self.state, seat)

    def view(self, seat: int | None) -> View:
        return self.game.view(self.state, seat)

    def after(self, entry: Json, recall: Recall | None = None) -> tuple["Match", list[Event]]:
        """The match after one more log entry, and what happened. Undo needs `recall`."""
        if sum(key in entry for key in ("chance", "move", "table")) != 1:
            raise Refusal("An entry is exactly one of: a move, chance, or an act of the table.")
        if self.over and entry.get("table") not in ("result", "resume"):
            raise Refusal("The game is over.")
        position = _copy(self.position)
        if "move" in entry:
            events = self._move(position, self._seat_of(entry), entry["move"])
        elif "chance" in entry:
            events = self._chance(position, entry["chance"])
        else:
            events = self._table(position, entry, recall)
        position["length"] += 1
        return Match(self.game, position), events

    def result(self) -> Json:
        """The last entry of a finished game, from which ratings need not replay it."""
        daily, seats = self.game.daily, range(self.seats)
        entry: Json = {
            "table": "result",
            "places": self.due.places,
            "ending": self.position["ending"],
            "leavers": self.position["leavers"],
            "moves": self.position["moves"],
            "figures": [self.game.figures(self.state, seat) for seat in seats],
        }
        if daily and daily.score and not self.position["ending"]:
            entry["scores"] = [daily.score(self.state, seat) for seat in seats]
        return entry

    def undo_point(self, seat: int, recall: Recall) -> Position:
        """The position before the seat's last move in force."""
        position = self.position
        while position["last_move"]:
            index, mover = position["last_move"]
            position = recall(index)
            if mover == seat:
                return position
        raise Refusal("There is no move to take back.")

    def _seat_of(self, entry: Json) -> int:
        seat = entry.get("seat")
        if type(seat) is not int or not 0 <= seat < self.seats:
            raise Refusal("The seat must be a number from 0 to %(last)s.", last=self.seats - 1)
        return seat

    def _move(self, position: Position, seat: int, move: object) -> list[Event]:
        if not _is_plain_line(move, LONGEST_MOVE):
            raise Refusal("A move is a short line in the game's notation.")
        if self.due.chance is not None:
            raise Refusal("Nobody moves until the deal or the roll.")
        if seat not in self.due.seats:
            raise Refusal("It is not your turn.")
        events = self.game.play(position["game"], seat, str(move))
        position["moves"][seat] += 1
        if self.game.allows_undo:
            position["last_move"] = [position["length"], seat]
        return events

    def _chance(self, position: Position, outcome: object) -> list[Event]:
        if self.due.chance is None:
            raise Refusal("A move is due here, not chance.")
        if not _is_plain_line(outcome, 1000):
            raise Refusal("An outcome of chance is one line of text.")
        chance.check(self.due.chance, str(outcome))
        position["draws"] += 1
        # An undo across chance would be a second roll.
        position["last_move"] = None
        return self.game.deal(position["game"], " ".join(str(outcome).split()))

    def _table(self, position: Position, entry: Json, recall: Recall | None) -> list[Event]:
        kind = entry["table"]
        if kind not in TABLE_KINDS:
            raise Refusal("The table cannot do “%(kind)s”.", kind=ascii(kind).strip("'")[:40])
        if kind == "result":
            if not self.over or entry.get("places") != self.due.places:
                raise Refusal("The stated result is not the game's.")
            return []
        if kind not in SEAT_KINDS:
            if kind == "draw" and not self.game.allows_draws:
                raise Refusal("This game has no agreed draws.")
            if kind == "resume" and position["ending"] != "abort":
                raise Refusal("Only an aborted game can be resumed.")
            position["ending"] = None if kind == "resume" else kind
            return [{"type": "table", "kind": kind}]
        seat = self._seat_of(entry)
        if kind == "undo":
            if not self.game.allows_undo or recall is None:
                raise Refusal("Moves cannot be taken back in this game.")
            earlier = _copy(self.undo_point(seat, recall))
            position["game"], position["last_move"] = earlier["game"], earlier["last_move"]
        elif kind == "flag" and self.game.draws_on_time(self.state, seat):
            position["ending"] = "flag_draw"
        elif kind not in NOTES:
            if seat in position["leavers"]:
                raise Refusal("This player has already left the game.")
            position["leavers"].append(seat)
            staying = [
                other
                for other in range(self.seats)
                if other not in position["leavers"] and self.game.in_game(self.state, other)
            ]
            if len(staying) <= 1:
                position["ending"] = kind
        return [{"type": "table", "kind": kind, "seat": seat}]

    def _leavers_last(self, places: list[int]) -> list[int]:
        leavers = self.position["leavers"]
        return places_by(
            [
                (0, leavers.index(seat)) if seat in leavers else (1, -place)
                for seat, place in enumerate(places)
            ]
        )


def _copy(position: Position) -> Position:
    copied: Position = orjson.loads(orjson.dumps(position))
    return copied


def _is_plain_line(text: object, longest: int) -> bool:
    return isinstance(text, str) and len(text) <= longest and text.isascii() and text.isprintable()
