"""Nardy: long, short (backgammon) and the quick «6-1»."""

from games.rules.nardy.game import Nardy

GAME = Nardy()
