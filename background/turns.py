"""Taking turns on the event loop, so that one client's work does not crowd out the others'.

A client is slowed in steps. The busy ones of an address run one piece at a time, as a worker has
one interpreter and each running thread slows every move. Past the allowance they wait until it
has come back. Only one that would wait too long, or keeps adding to the line, is refused.
"""

import asyncio
import math

from django.conf import settings

from core import work
from core.line import Line, NoRoom, Room
from core.work import Ledger, Payer

WAITING = Room(player=100, address=300, everybody=1000)
LONGEST_PAUSE_SECONDS = 10.0


class Turn:
    def __init__(self, turns: "Turns", payer: Payer) -> None:
        self.turns, self.payer = turns, payer
        self.begun: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self.is_busy = False

    def step_aside(self) -> None:
        """The work goes on, but takes so long that the line moves on without it."""
        self.turns.placed.discard(self)
        self.turns.move_on()

    def end(self) -> None:
        self.turns.running.discard(self)
        self.step_aside()


class Turns:
    """There are `places` for work. With what has stepped aside, there is at most `at_once`."""

    def __init__(self, ledger: Ledger, at_once: Room, places: float = math.inf) -> None:
        self.ledger, self.at_once, self.places = ledger, at_once, places
        self.line: Line[Turn] = Line(ledger, WAITING)
        self.running: set[Turn] = set()
        self.placed: set[Turn] = set()
        self.timer: asyncio.TimerHandle | None = None

    async def take(self, payer: Payer) -> Turn:
        """Wait for a turn, which the caller must end, or raise `NoRoom`."""
        if (pause := self.ledger.pause(payer)) > LONGEST_PAUSE_SECONDS:
            raise NoRoom(is_own_doing=True, seconds=pause)
        self.line.check_room(payer)
        turn = Turn(self, payer)
        self.line.join(payer, turn)
        self.move_on()
        try:
            while not turn.begun.done():
                await asyncio.wait([turn.begun], timeout=LONGEST_PAUSE_SECONDS)
                if not turn.begun.done() and self.ledger.pause(payer):
                    raise NoRoom(is_own_doing=True)
        except BaseException:
            self.line.leave(payer, turn)
            turn.end()
            raise
        return turn

    def move_on(self) -> None:
        if self.timer:
            self.timer.cancel()
            self.timer = None
        while len(self.placed) < self.places and len(self.running) < self.at_once.everybody:
            if (turn := self.line.take(self._may_go)) is None:
                if pauses := [*filter(None, map(self.ledger.pause, self.line.waiting))]:
                    self.timer = asyncio.get_running_loop().call_later(min(pauses), self.move_on)
                elif self.line.waiting and not self.running:
                    # A pause ran out this very moment.
                    continue
                return
            turn.is_busy = self.ledger.is_busy(turn.payer)
            self.running.add(turn)
            self.placed.add(turn)
            turn.begun.set_result(None)

    def _may_go(self, payer: Payer) -> bool:
        if not settings.RATE_LIMITS_ON or payer == work.SITE:
            return True
        if self.ledger.pause(payer):
            return False
        nearby = [turn for turn in self.running if turn.payer.address == payer.address]
        own = sum(turn.payer == payer for turn in nearby)
        if own >= self.at_once.player or len(nearby) >= self.at_once.address:
            return False
        is_taken = own or any(turn.is_busy and turn in self.placed for turn in nearby)
        return not (is_taken and self.ledger.is_busy(payer))
