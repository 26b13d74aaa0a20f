"""Turns at the threads of live play, for sockets' frames and for the steps of bots."""

from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext

from background import precedence
from background.turns import Turns
from core import work
from core.line import Room
from realtime.database import PLAY_THREADS
from realtime.hub import Hub


def precedence_of(payer: work.Payer) -> AbstractContextManager[None]:
    """Requests give way to play, unless the player is a busy one."""
    return nullcontext() if work.PLAY.is_busy(payer) else precedence.live_play()


class PlayTurns(Turns):
    """A service of the hub. No player takes every thread."""

    def __init__(self, running: Hub) -> None:
        super().__init__(work.PLAY, Room(player=PLAY_THREADS - 1))

    @asynccontextmanager
    async def of(self, payer: work.Payer) -> AsyncIterator[None]:
        """It may raise `NoRoom`."""
        turn = await self.take(payer)
        try:
            if turn.is_busy:
                await precedence.after_moves()
            with precedence_of(payer):
                yield
        finally:
            turn.end()
