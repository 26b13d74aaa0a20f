"""Scripted games: stacked decks and moves, played through the engine as a record would be."""

from games.engine import records
from games.engine.match import Match
from games.rules.kon import GAME


class Script:
    def __init__(self, seats=2, **options):
        self.match = Match.begin(GAME, seats, options)
        self.record = {"format": 1, "game": "kon", "seats": seats, "options": options, "log": []}
        self.events = []

    def __getitem__(self, field):
        return self.match.view(None)[field]

    def enter(self, entry):
        self.match, self.events = self.match.after(entry)
        self.record["log"].append(entry)
        return self

    def deal(self, top=""):
        """Shuffle with these cards on top: the hands in turn order, then the deck."""
        cards = top.split()
        rest = [card for card in self.match.due.chance.cards if card not in cards]
        return self.enter({"chance": " ".join(cards + rest)})

    def play(self, *moves):
        """Each move is made by the seat whose turn it is."""
        for move in moves:
            self.enter({"seat": self["turn"], "move": move})
        return self

    def round_won_by(self, winner):
        """A round in which the winner flips one card and everybody stops."""
        self.deal()
        while self["turn"] is not None:
            self.play("flip" if self["turn"] == winner and not self["sums"][winner] else "stop")
        return self

    def hand(self, seat):
        return self.match.view(seat)["hand"]

    def legal(self):
        return self.match.legal(self["turn"])

    def places(self):
        """As the referee finds them from the record."""
        return records.outcome(self.record).due.places


def alone_on_19(rounds):
    """Seat 0 trails by three chips, so the pot of two is not enough without the chip for 21."""
    game = Script(rounds=rounds).deal("TS 9S 7S 7H 8H 9H").play("play TS", "stop", "play 9S")
    game.match.state["chips"] = [5, 8]
    return game.match
