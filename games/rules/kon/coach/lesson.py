"""The first lesson: three rounds with set deals, played by the real rules.

The learner wins a round, is toppled in the next, and comes back on their honour.
"""

from dataclasses import dataclass

from games.engine.cards import DECK_36
from games.engine.events import visible
from games.engine.game import Json
from games.engine.match import Match
from games.engine.texts import N_
from games.rules.kon import GAME

LEARNER = 0
OPTIONS = {"chips": 3, "ante_every": 1}
GO_ON = "ready"
"""What the learner is asked for between rounds."""


@dataclass(frozen=True)
class Ask:
    """The learner's move, and the words that ask for it."""

    move: str
    words: str


@dataclass(frozen=True)
class Round:
    cards: str
    """The top of the shuffle: the first mover's hand, the other hand, and the deck."""
    moves: tuple[Ask | str, ...]
    """Plain ones are the rival's."""
    closing: str


ROUNDS = (
    Round(
        "9H 7C 8H  TC 8S 9C  TS 7S 8D",
        (
            Ask("flip", N_("Build your tower as close to 21 as you can. Tap “Flip”.")),
            "flip",
            Ask("play 9H", N_("Your hand builds too: tap the nine, and then your tower.")),
            "play TC",
            Ask("stop", N_("Above 21 a tower collapses, so 19 is enough. Tap “Stop”.")),
            "flip",
        ),
        N_("The highest tower left standing takes the pot: everybody's antes."),
    ),
    Round(
        "7D 6C 6S  6H 9C 7H  8D 9S KS",
        (
            "flip",
            Ask("flip", N_("A new round, and a higher ante. Flip a card.")),
            "play 7D",
            Ask(
                "rollback 6H 1",
                N_("A six can take 6 off. Tap it, and then “Roll back” on the rival's tower."),
            ),
            "play 6C",
            Ask("play 9C", N_("The rival drew a card for that. Now get ahead: play the nine.")),
            "throw KS 0",
            "play 6S",
            "stop",
        ),
        N_("Ouch! Until you stop, a thrown card can topple you, and that costs a chip."),
    ),
    Round(
        "QH 6D 7H  TH 7D 8C  8S 7S 9H JS",
        (
            Ask("flip", N_("With no chips you play on your honour: win, or you are out. Flip!")),
            "flip",
            Ask("flip", N_("The button shows the risk of a collapse. There is none: flip again.")),
            "flip",
            Ask("rollback 6D 0", N_("On 17 you can be toppled. Roll your own tower back.")),
            "play TH",
            Ask(
                "throw QH 1",
                N_("Jacks, queens, kings and sixes can be thrown. Topple 19 with the queen!"),
            ),
            Ask("stop", N_("You took a chip, and only your tower stands. Tap “Stop”.")),
        ),
        N_("You are back in the game! The last player with chips wins it."),
    ),
)


def steps() -> list[Json]:
    """The table as the learner sees it after each entry; `asks` and `words` where it waits."""
    match, shown = Match.begin(GAME, 2, OPTIONS), list[Json]()

    def enter(entry: Json) -> None:
        nonlocal match
        match, events = match.after(entry)
        view, legal = match.view(LEARNER), match.legal(LEARNER)
        shown.append({"view": view, "legal": legal, "events": visible(events, LEARNER)})

    for played in ROUNDS:
        top = played.cards.split()
        enter({"chance": " ".join(top + [card for card in DECK_36 if card not in top])})
        for move in played.moves:
            if isinstance(move, Ask):
                shown[-1] |= {"asks": move.move, "words": move.words}
                enter({"seat": LEARNER, "move": move.move})
            else:
                enter({"seat": 1 - LEARNER, "move": move})
        shown[-1] |= {"asks": GO_ON, "words": played.closing}
    return shown
