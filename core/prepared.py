"""Queries that the ORM builds once. Building a small one costs ten times as much as running it.

    @Prepared
    def _unread(user: Any) -> QuerySet[Notification]:
        return Notification.objects.filter(user=user, read=False)

The function is called once, with a blank for each argument. So whatever varies, the present time
too, must be an argument, and is a number, a string or a time. `select_related` has no effect.
"""

from collections.abc import Callable
from functools import cached_property
from inspect import signature
from typing import Any, Generic, TypeVar

from django.db import connection, models

M = TypeVar("M", bound=models.Model)


class _Blank(models.Expression):
    def __init__(self, number: int) -> None:
        super().__init__(models.Field())
        self.number = number

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


class Prepared(Generic[M]):
    def __init__(self, build: Callable[..., models.QuerySet[M, Any]]) -> None:
        self.build = build

    def __call__(self, *arguments: object) -> list[M]:
        model, sql, _parameters = self._compiled
        return list(models.QuerySet(model).raw(sql, self._filled(arguments)))

    def first(self, *arguments: object) -> M | None:
        return next(iter(self(*arguments)), None)

    def values(self, *arguments: object) -> list[tuple[Any, ...]]:
        """For a `values_list` of numbers, strings and flags, which need no conversion."""
        adapted = list(map(connection.ops.adapt_unknown_value, self._filled(arguments)))
        with connection.cursor() as cursor:
            cursor.execute(self._compiled[1], adapted)
            return list(cursor.fetchall())

    def exists(self, *arguments: object) -> bool:
        return bool(self.values(*arguments))

    @cached_property
    def _compiled(self) -> tuple[type[M], str, tuple[Any, ...]]:
        queryset = self.build(*map(_Blank, range(len(signature(self.build).parameters))))
        return queryset.model, *queryset.query.sql_with_params()

    def _filled(self, arguments: tuple[object, ...]) -> list[Any]:
        return [arguments[p.number] if isinstance(p, _Blank) else p for p in self._compiled[2]]
