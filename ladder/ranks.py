"""Named ranks, and how far a rating is from the next one, or from settling."""

from dataclasses import dataclass

from django.utils.translation import pgettext_lazy

from ladder.ledger import CERTAIN_SIGMA, LEAST_COMPUTER_GAMES, MODEL
from ladder.models import BaseRating, ComputerRating


@dataclass(frozen=True)
class Rank:
    key: str
    title: object
    floor: int
    """The rating at which it begins. The first rank takes all lower ones too."""

    @property
    def emblem(self) -> str:
        return f"img/ranks/{self.key}.svg"


RANKS = (
    Rank("apprentice", pgettext_lazy("rank", "Apprentice"), 0),
    Rank("regular", pgettext_lazy("rank", "Regular"), 1300),
    Rank("adept", pgettext_lazy("rank", "Adept"), 1450),
    Rank("ace", pgettext_lazy("rank", "Ace"), 1600),
    Rank("virtuoso", pgettext_lazy("rank", "Virtuoso"), 1750),
    Rank("grandmaster", pgettext_lazy("rank", "Grandmaster"), 1900),
    Rank("legend", pgettext_lazy("rank", "Legend"), 2100),
)


@dataclass(frozen=True)
class Standing:
    """What pages show of a rating. Until it has settled, that is the `percent` alone."""

    percent: int
    rating: int | None = None
    rank: Rank | None = None
    next: Rank | None = None

    @property
    def points_to_go(self) -> int | None:
        return self.next.floor - self.rating if self.next and self.rating is not None else None

    @property
    def emblem(self) -> str:
        return self.rank.emblem if self.rank else "img/ranks/settling.svg"


def rank_of(rating: int) -> Rank:
    return next((rank for rank in reversed(RANKS) if rating >= rank.floor), RANKS[0])


def standing_of(row: BaseRating) -> Standing:
    if row.provisional:
        return Standing(_percent_settled(row))
    rank = rank_of(row.shown)
    above = next((other for other in RANKS if other.floor > rank.floor), None)
    percent = 100 * (row.shown - rank.floor) // (above.floor - rank.floor) if above else 100
    return Standing(max(percent, 0), row.shown, rank, above)


def _percent_settled(row: BaseRating) -> int:
    # Unlike σ, the precision 1 / σ² grows by about the same with every game.
    share = (row.sigma**-2 - MODEL.sigma**-2) / (CERTAIN_SIGMA**-2 - MODEL.sigma**-2)
    if isinstance(row, ComputerRating):
        share = min(share, row.games / LEAST_COMPUTER_GAMES)
    return min(max(round(100 * float(share)), 1), 99)
