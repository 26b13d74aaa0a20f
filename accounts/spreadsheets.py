"""Spreadsheets to download, in which what players typed stays text."""

import csv
import io
import re
from collections.abc import Iterable

from django.http import HttpResponse
from django.utils.http import content_disposition_header

Rows = Iterable[Iterable[object]]

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
FORMULA_START = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[\s"]*[-=+@＝＋－＠])|^(?=[\t\r])""")
"""Where Excel splits at semicolons, it ignores our quotes, so a cell may begin in mid-text."""


def as_xlsx(name: str, rows: Rows) -> HttpResponse:
    """The first row is the heading."""
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for down, row in enumerate(rows):
            for across, value in enumerate(row):
                if isinstance(value, int | float):
                    sheet.write_number(down, across, value)
                elif value is not None:
                    sheet.write_string(down, across, str(value))
        sheet.set_row(0, None, book.add_format({"bold": True}))
        sheet.freeze_panes(1, 0)
        sheet.autofit(400)
    return _download(f"{name}.xlsx", XLSX, file.getvalue())


def as_csv(name: str, rows: Rows) -> HttpResponse:
    """An apostrophe leads whatever a spreadsheet might run as a formula."""
    response = _download(f"{name}.csv", "text/csv; charset=utf-8", "\ufeff".encode())
    csv.writer(response, quoting=csv.QUOTE_ALL).writerows(
        (FORMULA_START.sub("'", "" if value is None else str(value)) for value in row)
        for row in rows
    )
    return response


def _download(file_name: str, content_type: str, content: bytes) -> HttpResponse:
    disposition = content_disposition_header(True, file_name)
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})
