"""Queries that the ORM builds once. Building a small one costs ten times as much as running it.

    @Prepared
    def _unread(user: Any, most: int) -> QuerySet[Notification]:
        return Notification.objects.filter(user=user, read=False)[:most]

    _unread(user.pk, most=20)

The function is called with a blank for each positional argument, and once for each set of keyword
arguments. So whatever varies freely, the present time too, must be positional. It is a number, a
string or a time, or a collection of them for `__in`.
"""

import copy
from collections.abc import Callable, Collection, Hashable
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models

Row = TypeVar("Row")


class _Blank(models.Expression):
    def __init__(self, number: int) -> None:
        super().__init__(models.Field())
        self.number = number

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


def _several(given: object) -> Collection[object]:
    if isinstance(given, str) or not isinstance(given, Collection):
        return [given]
    # SQL has no empty list, and nothing is in a list of one null.
    return given or [None]


class _Compiled:
    """If there are rows, it lends a queryset a compiler that has them, and Django reads them."""

    def __init__(self, queryset: models.QuerySet[Any, Any]) -> None:
        self.queryset = queryset
        self.compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, self.parameters = self.compiler.as_sql()
        self.pieces = sql.split("%s")
        columns = [column for column, *_rest in self.compiler.select[: self.compiler.col_count]]
        converters = self.compiler.get_converters(columns)
        self.compiler.get_converters = lambda _columns: converters

    def run(self, arguments: tuple[object, ...]) -> list[Any]:
        connection = connections[DEFAULT_DB_ALIAS]
        sql, values = [self.pieces[0]], list[Any]()
        for parameter, piece in zip(self.parameters, self.pieces[1:], strict=True):
            given = arguments[parameter.number] if isinstance(parameter, _Blank) else parameter
            several = _several(given)
            sql += ", ".join(["%s"] * len(several)), piece
            values += map(connection.ops.adapt_unknown_value, several)
        with connection.cursor() as cursor:
            cursor.execute("".join(sql), values)
            rows = [row[: self.compiler.col_count] for row in cursor.fetchall()]
        if not rows:
            return []
        compiler = copy.copy(self.compiler)
        compiler.connection, compiler.execute_sql = connection, lambda *_how, **_named: [rows]
        queryset: Any = self.queryset.all()
        queryset.query.get_compiler = lambda *_alias, **_named: compiler
        return list(queryset)


class Prepared(Generic[Row]):
    def __init__(self, build: Callable[..., models.QuerySet[Any, Row]]) -> None:
        self.build = build
        self._compiled: dict[Hashable, _Compiled] = {}

    def __call__(self, *arguments: object, **shape: Hashable) -> list[Row]:
        if (key := tuple(shape.items())) not in self._compiled:
            blanks = map(_Blank, range(len(arguments)))
            self._compiled[key] = _Compiled(self.build(*blanks, **shape))
        return self._compiled[key].run(arguments)

    def first(self, *arguments: object, **shape: Hashable) -> Row | None:
        return next(iter(self(*arguments, **shape)), None)

    def exists(self, *arguments: object) -> bool:
        return bool(self(*arguments))
