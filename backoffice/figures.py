"""What the days of a period add up to."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

from lobby.models import Ending
from owner.models import Day

COMING_BACK = timedelta(days=7)


@dataclass(frozen=True)
class Span:
    """The days from `first` to `last`. A player counts once in it, however often they played."""

    first: date
    last: date
    days: Sequence[Day]

    def part(self, first: date, last: date) -> "Span":
        return Span(first, last, [day for day in self.days if first <= day.date <= last])

    def split(self, length: int) -> list["Span"]:
        starts = range(0, (self.last - self.first).days + 1, length)
        firsts = (self.first + timedelta(days=start) for start in starts)
        return [self.part(on, min(self.last, on + timedelta(days=length - 1))) for on in firsts]

    @property
    def newcomers(self) -> int:
        return sum(day.newcomers for day in self.days)

    @property
    def returning(self) -> int:
        """Those who had played before the span began."""
        return sum(
            count
            for day in self.days
            for gap, count in day.returns.items()
            if int(gap) > (day.date - self.first).days
        )

    @property
    def came_back(self) -> float | None:
        """Of the newcomers who have had a whole week, the share who played again in it."""
        cohort = self.part(self.first, self.last - COMING_BACK - timedelta(days=1))
        back = sum(
            count
            for day in self.days
            for gap, count in day.first_returns.items()
            if int(gap) <= COMING_BACK.days
            and cohort.first <= day.date - timedelta(days=int(gap)) <= cohort.last
        )
        return back / cohort.newcomers if cohort.newcomers else None

    @property
    def games(self) -> Counter[str]:
        return _total(day.games for day in self.days)

    @cached_property
    def kinds(self) -> Counter[str]:
        return _total(day.kinds for day in self.days)

    def searches(self, end: Ending) -> Counter[str]:
        """By their seconds."""
        return _total(day.waits.get(end, {}) for day in self.days)

    def wait(self, share: float) -> int | None:
        """The seconds within which this share of those who found a game found it."""
        found = self.searches(Ending.SEATED)
        left = share * found.total()
        for seconds in sorted(found, key=int):
            if (left := left - found[seconds]) <= 0:
                return int(seconds)
        return None


def _total(counts: Iterable[dict[str, int]]) -> Counter[str]:
    total = Counter[str]()
    for each in counts:
        total.update(each)
    return total
