"""«Дурак», podkidnoy and perevodnoy: get rid of your cards before the others."""

from games.rules.durak.game import Durak

GAME = Durak()
