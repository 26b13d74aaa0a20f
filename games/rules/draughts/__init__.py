"""Russian draughts."""

from games.rules.draughts.game import Draughts

GAME = Draughts()
