"""«Косынка»: build four foundations from ace to king."""

from games.rules.klondike.game import Klondike

GAME = Klondike()
