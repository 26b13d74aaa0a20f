"""«Кон»: build a tower as close to 21 as you dare, and topple your rivals'."""

from games.rules.kon.game import Kon

GAME = Kon()
