"""The first lesson: three rounds with set deals, played by the real rules.

The learner wins a round, is toppled in the next, and comes back on their honour. Every move
that they are asked for is the one that a hint would give.
"""

from dataclasses import dataclass

from games.engine.cards import DECK_36
from games.engine.events import visible
from games.engine.game import Json
from games.engine.match import Match
from games.engine.texts import N_
from games.rules.kon import GAME

LEARNER = 0
OPTIONS = {"chips": 2, "ante_every": 1}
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
        "7H QH 8D  9C 8S 7D  7S TS",
        (
            Ask("flip", N_("The highest tower up to 21 takes the pot. Tap “Flip” to start yours.")),
            "flip",
            Ask(
                "play 7H",
                N_("Up to 15 nobody can topple you. Tap the seven, and then your tower."),
            ),
            "play 9C",
            Ask(
                "throw QH 1",
                N_(
                    "Above 21 a tower falls. Jacks, queens, kings and sixes can be thrown: "
                    "topple 19 with the queen!"
                ),
            ),
            Ask(
                "stop",
                N_("You took a chip, and only your tower stands, so 14 is enough. Tap “Stop”."),
            ),
        ),
        N_("The highest tower left standing takes the pot: everybody's antes."),
    ),
    Round(
        "KD TC KS  7H 7C 8D  7S 9S TD",
        (
            "flip",
            Ask("flip", N_("A new round, and a higher ante. Flip a card.")),
            "play KD",
            Ask(
                "flip",
                N_(
                    "No flip can collapse you yet, but the button shows the chance of being "
                    "toppled. It is worth it: flip!"
                ),
            ),
            "throw KS 0",
            "play TC",
            "stop",
        ),
        N_(
            "Bad luck! From 16 up a thrown card can topple you until you stop, "
            "and that costs a chip."
        ),
    ),
    Round(
        "6D TH 7H  8C 7D 9C  8S 7C 9D",
        (
            Ask("flip", N_("With no chips you play on your honour: win, or you are out. Flip!")),
            "flip",
            Ask(
                "flip",
                N_("This flip cannot collapse the tower, and it saves your hand. Flip again."),
            ),
            "play 8C",
            Ask(
                "rollback 6D 0",
                N_("On 17 you can be toppled. A six takes 6 off any tower: roll yours back."),
            ),
            "stop",
            Ask(
                "play TH",
                N_(
                    "The rival has stopped, and can throw nothing. "
                    "Now is the time for 21: play the ten."
                ),
            ),
            Ask("stop", N_("Exactly 21 earns a chip from every rival. Tap “Stop”.")),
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
