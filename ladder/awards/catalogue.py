"""The awards there are. Each has its picture in `static/img/awards/`, named by its key."""

from dataclasses import dataclass
from enum import Enum, auto

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import CardBack, Felt


class Measure(Enum):
    """What an award with a `goal` counts."""

    GAMES = auto()
    KINDS_OF_GAME = auto()
    DAYS_IN_A_ROW = auto()
    WINS_IN_A_ROW = auto()
    RIVALS_BEATEN = auto()


@dataclass(frozen=True)
class Award:
    key: str
    title: object
    task: object
    game: str = ""
    measure: Measure | None = None
    goal: int = 1
    prize: Felt | CardBack | None = None
    route: str = "home"
    """The page from which it is earned, unless it belongs to one game."""

    @property
    def picture(self) -> str:
        return f"img/awards/{self.key}.svg"

    @property
    def look(self) -> str:
        """The name of the preference that takes its prize."""
        return "felt" if isinstance(self.prize, Felt) else "back"


@dataclass(frozen=True)
class Group:
    title: object
    terms: object
    awards: tuple[Award, ...]


FIRSTS = (
    Award("first-game", pgettext_lazy("award", "A start is made"), _("Finish your first game.")),
    Award(
        "first-win",
        pgettext_lazy("award", "First win"),
        _("Play a game through to a win."),
        prize=Felt.PLUM,
    ),
    Award(
        "company",
        pgettext_lazy("award", "Good company"),
        _("Play a game with another person."),
        prize=CardBack.RUSHNIK,
        route="search",
    ),
    Award(
        "daily", pgettext_lazy("award", "Fresh today"), _("Play a game of the day."), route="today"
    ),
    Award(
        "tournament",
        pgettext_lazy("award", "To the lists"),
        _("Play a game in a tournament."),
        route="tournaments",
    ),
    Award(
        "all-games",
        pgettext_lazy("award", "Jack of all trades"),
        _("Play nine different games."),
        measure=Measure.KINDS_OF_GAME,
        goal=9,
    ),
)
FEATS = (
    Award("ochko", pgettext_lazy("award", "Twenty-one"), _("Take a pot with exactly 21."), "kon"),
    Award(
        "golden",
        pgettext_lazy("award", "Golden aces"),
        _("Take a pot with two aces."),
        "kon",
        prize=CardBack.ACES,
    ),
    Award(
        "toppler",
        pgettext_lazy("award", "Skittler"),
        _("Topple three towers in one game."),
        "kon",
    ),
    Award(
        "honour",
        pgettext_lazy("award", "On my honour"),
        _("Play a round with no chips, and go on to win the game."),
        "kon",
    ),
    Award(
        "dry",
        pgettext_lazy("award", "Without a scratch"),
        _("Go out first without ever taking cards."),
        "durak",
    ),
    Award(
        "epaulettes",
        pgettext_lazy("award", "Epaulettes"),
        _("End the game with a six that the durak has to take."),
        "durak",
    ),
    Award("checkmate", pgettext_lazy("award", "Checkmate"), _("Give checkmate."), "chess"),
    Award(
        "promotion",
        pgettext_lazy("award", "Rags to riches"),
        _("Promote a pawn and win."),
        "chess",
    ),
    Award(
        "triple",
        pgettext_lazy("award", "Three at a blow"),
        _("Capture three pieces in one move."),
        "draughts",
    ),
    Award(
        "mars",
        pgettext_lazy("award", "Mars"),
        _("Bear off all your checkers before your rival bears off one."),
        "nardy",
    ),
    Award(
        "doubles",
        pgettext_lazy("award", "Lucky hand"),
        _("Roll three doubles in a row."),
        "nardy",
    ),
    Award(
        "grasshopper",
        pgettext_lazy("award", "Grasshopper"),
        _("Make four jumps in one move."),
        "ugolki",
    ),
    Award("patience", pgettext_lazy("award", "It came out"), _("Win a deal."), "klondike"),
    Award("web", pgettext_lazy("award", "Weaver"), _("Win with two or four suits."), "spider"),
    Award(
        "nine",
        pgettext_lazy("award", "A tough nut"),
        _("Solve a hard or an expert puzzle."),
        "sudoku",
    ),
)
STREAKS = (
    Award(
        "days-3",
        pgettext_lazy("award", "Spark"),
        _("Play three days in a row."),
        measure=Measure.DAYS_IN_A_ROW,
        goal=3,
        prize=CardBack.GORODETS,
    ),
    Award(
        "days-7",
        pgettext_lazy("award", "Campfire"),
        _("Play seven days in a row."),
        measure=Measure.DAYS_IN_A_ROW,
        goal=7,
        prize=Felt.MALACHITE,
    ),
    Award(
        "days-30",
        pgettext_lazy("award", "Full moon"),
        _("Play thirty days in a row."),
        measure=Measure.DAYS_IN_A_ROW,
        goal=30,
    ),
    Award(
        "games-10",
        pgettext_lazy("award", "A taste for it"),
        _("Play ten games."),
        measure=Measure.GAMES,
        goal=10,
    ),
    Award(
        "games-100",
        pgettext_lazy("award", "One of the family"),
        _("Play a hundred games."),
        measure=Measure.GAMES,
        goal=100,
    ),
)
MASTERY = (
    Award(
        "machine",
        pgettext_lazy("award", "Short circuit"),
        _("Beat a Master or an Expert bot in a game for a rating."),
        prize=Felt.MIDNIGHT,
    ),
    Award(
        "wins-5",
        pgettext_lazy("award", "On a roll"),
        _("Win five games for a rating in a row. Each person counts once."),
        measure=Measure.WINS_IN_A_ROW,
        goal=5,
    ),
    Award(
        "rivals-5",
        pgettext_lazy("award", "Cock of the walk"),
        _("Beat five different people in games for a rating."),
        measure=Measure.RIVALS_BEATEN,
        goal=5,
    ),
    Award(
        "ace",
        pgettext_lazy("award", "Wise owl"),
        _("Beat five different people, and reach the rank of Ace against people."),
    ),
    Award(
        "podium",
        pgettext_lazy("award", "The month's podium"),
        _("End a month in the top three of its ladder against people, with a settled rating."),
        prize=CardBack.FIREBIRD,
    ),
    Award(
        "champion",
        pgettext_lazy("award", "Champion of the month"),
        _("End a month at the top of its ladder against people, with a settled rating."),
    ),
)
GROUPS = (
    Group(_("First steps"), "", FIRSTS),
    Group(
        _("Feats"),
        _(
            "Against a rival, play to the end by the usual rules and take no move back. "
            "Novice bots count only for feats of luck, and the game of the day for none."
        ),
        FEATS,
    ),
    Group(
        _("Day after day"),
        _("Puzzles add no day here, and solitaires and Sudoku only as the game of the day."),
        STREAKS,
    ),
    Group(_("Mastery"), _("Novice bots and games given up at once do not count."), MASTERY),
)
AWARDS = {award.key: award for group in GROUPS for award in group.awards}
