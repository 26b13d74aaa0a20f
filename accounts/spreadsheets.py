"""CSV downloads in which what players typed stays text."""

import csv
from collections.abc import Iterable

from django.http import HttpResponse


def download(name: str, rows: Iterable[Iterable[object]]) -> HttpResponse:
    response = HttpResponse("\ufeff", "text/csv; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="{name}.csv"'
    csv.writer(response, quoting=csv.QUOTE_ALL).writerows(map(_as_text, row) for row in rows)
    return response


def _as_text(value: object) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe leads."""
    text = "" if value is None else str(value)
    return (
        f"'{text}"
        if text.lstrip().startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r"))
        else text
    )
