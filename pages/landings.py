"""What a search result says of each game. The page's own text is in `templates/pages/games/`."""

from dataclasses import dataclass

from django.templatetags.static import static
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _


@dataclass(frozen=True)
class Landing:
    heading: object
    title: object
    description: object


LANDINGS = {
    "kon": Landing(
        _("Kon, the card game"),
        _("Kon: a card game of 21 for 2–6 players, online and free"),
        _(
            "Build a tower of cards up to 21 and topple your rivals'. Learn Kon in three minutes, "
            "then play friends or the computer with no sign-up."
        ),
    ),
    "durak": Landing(
        _("Durak online"),
        _("Play Durak online: podkidnoy and perevodnoy, free"),
        _(
            "The Russian card game for 2–6 players, with throwing in and passing on. "
            "Play the computer at once, or send friends a link. No sign-up."
        ),
    ),
    "klondike": Landing(
        _("Klondike solitaire"),
        _("Klondike solitaire: draw one or three, free and offline"),
        _(
            "The classic solitaire with unlimited undo, hints and deals that can be won. "
            "It has no adverts, needs no sign-up and goes on without a network."
        ),
    ),
    "spider": Landing(
        _("Spider solitaire"),
        _("Spider solitaire: one, two or four suits, free"),
        _(
            "Sort two decks into eight runs from king to ace. Three levels, unlimited undo "
            "and hints, on a phone or a computer, with no sign-up."
        ),
    ),
    "sudoku": Landing(
        _("Sudoku online"),
        _("Sudoku online: four levels and a daily puzzle, free"),
        _(
            "Every grid has one solution and needs no guessing. Pencil notes, hints that name "
            "the technique, and a new Sudoku of the day. No sign-up."
        ),
    ),
    "chess": Landing(
        _("Chess online"),
        _("Play chess online with a friend or the computer, free"),
        _(
            "Blitz, games that last for days, or two players at one screen. Start with no "
            "sign-up, and see your mistakes in a free review afterwards."
        ),
    ),
    "draughts": Landing(
        _("Russian draughts online"),
        _("Play Russian draughts online with a friend or the computer"),
        _(
            "Draughts with flying kings and backward captures. Three computer levels, games with "
            "friends by a link, and a review of your mistakes. Free, no sign-up."
        ),
    ),
    "nardy": Landing(
        _("Nardy and backgammon"),
        _("Play long nardy and backgammon online, with fair dice"),
        _(
            "Long nardy, backgammon and Nardy 6-1 against friends or the computer. "
            "You can check every roll after the game. Free, with no sign-up."
        ),
    ),
    "ugolki": Landing(
        _("Ugolki online"),
        _("Play Ugolki (Corners) online with a friend or the computer"),
        _(
            "Race nine pieces across the board in chains of jumps. The rules take a minute. "
            "Play the computer, a friend by a link, or two at one screen, for free."
        ),
    ),
    "long-nardy": Landing(
        _("Long nardy"),
        _("Play long nardy online with a friend or the computer, free"),
        _(
            "The nardy in which nothing is hit and the better wall wins. Read the rules in a "
            "minute, and play with dice that you can check. No sign-up."
        ),
    ),
    "perevodnoy": Landing(
        _("Perevodnoy Durak"),
        _("Play perevodnoy Durak online with friends or the computer, free"),
        _(
            "The Durak in which a card of the same rank passes the attack to your neighbour. "
            "For 2–6 players, on a phone or a computer, with no sign-up."
        ),
    ),
}
VARIANTS = {"long-nardy": ("nardy", "long"), "perevodnoy": ("durak", "perevodnoy")}
"""The pages of variants that people search for by name, each with its game and its preset."""


def game_of(name: str) -> str:
    return VARIANTS[name][0] if name in VARIANTS else name


def picture(game: str) -> str:
    """A game that has just been added has none of its own, and gets the site's."""
    return static(
        f"img/games/{game}.{get_language()}.jpg" if game in LANDINGS else "img/preview.png"
    )
