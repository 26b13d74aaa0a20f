"""The charts of the admin's front page. Their words are HTML, so that no width shrinks them."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from html import escape
from typing import Any, NamedTuple

from django.utils.formats import date_format
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from backoffice import days
from backoffice.days import GameType
from backoffice.figures import Span
from games.engine import registry
from games.models import site_date
from lobby.models import Ending

HEIGHT = 100
COLUMN = 10
"""In the units of the SVG, which is stretched to its box."""


class Period(NamedTuple):
    title: Any
    columns: int
    days_in_column: int


PERIODS = {
    "week": Period(gettext_lazy("7 days"), 7, 1),
    "month": Period(gettext_lazy("30 days"), 30, 1),
    "half-year": Period(gettext_lazy("26 weeks"), 26, 7),
}
USUAL_PERIOD = "month"


class Row(NamedTuple):
    label: str
    values: Sequence[int | None]

    def markup(self) -> str:
        cells = "".join(f"<td>{'—' if value is None else value}</td>" for value in self.values)
        return f'<tr><th scope="row">{escape(self.label)}</th>{cells}</tr>'


@dataclass(frozen=True)
class Chart:
    title: str
    note: str
    series: Sequence[Any]
    rows: Sequence[Row]
    stacked: bool = True
    """Otherwise each series includes the one before it."""

    def _tops(self, row: Row) -> list[int]:
        values = [value or 0 for value in row.values]
        return list(itertools.accumulate(values)) if self.stacked else values

    @property
    def is_empty(self) -> bool:
        blank = 0 if self.stacked else None
        return all(value == blank for row in self.rows for value in row.values)

    @property
    def scale(self) -> tuple[int, int, int]:
        """From the top, which is a round number with a whole half."""
        highest = max(self._tops(row)[-1] for row in self.rows)
        halves = (step * 10**power for power in itertools.count() for step in (1, 2, 3, 4, 5, 6, 8))
        half = next(half for half in halves if 2 * half >= highest)
        return 2 * half, half, 0

    @property
    def width(self) -> int:
        return COLUMN * len(self.rows)

    @property
    def dates(self) -> list[str]:
        return [self.rows[0].label, self.rows[-1].label]

    @property
    def columns(self) -> list[dict[str, Any]]:
        """Each with the words for a pointer, and a path for each series that has any height."""
        unit, names, columns = HEIGHT / self.scale[0], list(map(str, self.series)), []
        for number, row in enumerate(self.rows):
            edges = [HEIGHT - unit * top for top in (0, *self._tops(row))]
            paths = [
                (series, f"M{number * COLUMN + 1} {low:.2f}V{high:.2f}h{COLUMN - 2}V{low:.2f}z")
                for series, (low, high) in enumerate(itertools.pairwise(edges), 1)
                if low != high
            ]
            named = zip(names, row.values, strict=True)
            words = [row.label, *(f"{name}: {value}" for name, value in named if value)]
            columns.append({"paths": paths, "words": "\n".join(words)})
        return columns

    # A template would spend half of the page's time on these two.
    @property
    def drawing(self) -> str:
        groups = []
        for column in self.columns:
            paths = (f'<path class="series-{series}" d="{d}"/>' for series, d in column["paths"])
            groups.append(f"<g><title>{escape(column['words'])}</title>{''.join(paths)}</g>")
        return mark_safe("".join(groups))

    @property
    def sheet(self) -> str:
        return mark_safe("".join(row.markup() for row in reversed(self.rows)))


def overview(period_key: str) -> dict[str, Any]:
    """All that the page shows of a period. An unknown one is the usual one."""
    key = period_key if period_key in PERIODS else USUAL_PERIOD
    period, today = PERIODS[key], site_date()
    last_column = today - timedelta(days=today.weekday() % period.days_in_column)
    first = last_column - timedelta(days=(period.columns - 1) * period.days_in_column)
    whole = Span(first, today, days.since(first))
    played = whole.games
    by_game = [(_(game.title), played[game.name]) for game in registry.every()]
    return {
        "periods": PERIODS,
        "period": key,
        "totals": _totals(whole),
        "charts": _charts(whole.split(period.days_in_column)),
        "by_game": sorted(by_game, key=lambda line: -line[1]),
        "most_played": max(played.values(), default=0),
    }


def _totals(whole: Span) -> list[tuple[object, str]]:
    back, wait = whole.came_back, whole.wait(0.5)
    return [
        (whole.newcomers + whole.returning, _("People who played")),
        (whole.games.total(), _("Games begun")),
        ("—" if back is None else f"{back:.0%}", _("Newcomers back within a week")),
        ("—" if wait is None else wait, _("Seconds in the queue, median")),
    ]


def _charts(spans: Sequence[Span]) -> list[Chart]:
    labels = list(map(_label, spans))

    def rows(read: Callable[[Span], Sequence[int | None]]) -> list[Row]:
        return list(map(Row, labels, map(read, spans)))

    return [
        Chart(
            _("New and returning players"),
            _("People who began a game, guests included. Bots and programs are not counted."),
            [_("Returning players"), _("New players")],
            rows(lambda span: [span.returning, span.newcomers]),
        ),
        Chart(
            _("Games by kind"),
            _("A game counts on the day when it began."),
            GameType.labels,
            rows(lambda span: [span.kinds[kind] for kind in GameType.values]),
        ),
        Chart(
            _("Time in the queue"),
            _("In seconds, of those who found a game."),
            [_("Half waited at most"), _("Nine in ten waited at most")],
            rows(lambda span: [span.wait(0.5), span.wait(0.9)]),
            stacked=False,
        ),
        Chart(
            _("How searches ended"),
            _("If many give up, there are too few rivals at that time."),
            Ending.labels,
            rows(lambda span: [span.searches(end).total() for end in Ending]),
        ),
    ]


def _label(span: Span) -> str:
    return " – ".join(date_format(day, "j b") for day in sorted({span.first, span.last}))
