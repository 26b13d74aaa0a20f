"""A ledger's rows in the database. Only rows that differ are written."""

import itertools
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import orjson
from django.db import connection, models
from django.db.models import QuerySet

from core.prepared import Prepared
from ladder import ledger
from ladder.awards.earning import ProgressRow
from ladder.models import (
    Acquaintance,
    AwardProgress,
    ComputerRating,
    EarnedAward,
    Rating,
    Result,
    Tally,
)

Rows = dict[tuple[Any, ...], Any]
BATCH = 2000


@Prepared
def _stored(*values: Any, store: "RowStore", fields: tuple[str, ...]) -> QuerySet[Any]:
    found = store.model._default_manager.filter(**dict(zip(fields, values, strict=True)))
    return found.values_list(*store.key, *store.row._fields)


@dataclass(frozen=True)
class RowStore:
    name: str
    model: type[models.Model]
    key: tuple[str, ...]
    row: Any

    def load(self, **filters: Any) -> Rows:
        """A filter's value is a plain one, or several for `__in`."""
        if filters:
            found: Iterable[Any] = _stored(*filters.values(), store=self, fields=tuple(filters))
        else:
            found = _stored.build(store=self, fields=()).iterator(BATCH)
        width = len(self.key)
        return {values[:width]: self.row(*values[width:]) for values in found}

    def writes(self, stored: Rows, wanted: Rows) -> Iterator[Callable[[], int]]:
        """Batches that turn the stored rows into the wanted ones. Each returns its size."""
        changed = ((*key, *row) for key, row in wanted.items() if stored.get(key) != row)
        for write, rows in (
            (self._delete, iter(stored.keys() - wanted.keys())),
            (self._upsert, changed),
        ):
            while batch := list(itertools.islice(rows, BATCH)):
                yield partial(write, batch)

    # These are SQL because the ORM would spend a rebuild's whole minute on model objects.
    def _delete(self, keys: list[tuple[Any, ...]]) -> int:
        matches = " AND ".join(f'"{name}" = %s' for name in self.key)
        with connection.cursor() as cursor:
            cursor.executemany(f"DELETE FROM {self.model._meta.db_table} WHERE {matches}", keys)
        return len(keys)

    def _upsert(self, rows: list[tuple[Any, ...]]) -> int:
        table, names = self.model._meta.db_table, (*self.key, *self.row._fields)
        into = f"INSERT INTO {table} ({_listed(names)})"
        updates = ", ".join(f'"{name}" = excluded."{name}"' for name in self.row._fields)
        or_update = f"ON CONFLICT ({_listed(self.key)}) DO UPDATE SET {updates}"
        with connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                # One statement for the batch. JSON keeps every bit of a float.
                source = f"SELECT {_listed(names)} FROM json_populate_recordset(NULL::{table}, %s)"
                batch = orjson.dumps([dict(zip(names, row, strict=True)) for row in rows])
                cursor.execute(f"{into} {source} {or_update}", [batch.decode()])
            else:
                plain = [
                    [json.dumps(v) if isinstance(v, dict | list) else v for v in row]
                    for row in rows
                ]
                cursor.executemany(
                    f"{into} VALUES ({', '.join(['%s'] * len(names))}) {or_update}", plain
                )
        return len(rows)


def _listed(names: Sequence[str]) -> str:
    return ", ".join(f'"{name}"' for name in names)


RESULTS = RowStore("results", Result, ("entry_id", "user_id"), ledger.ResultRow)
RATINGS = RowStore("ratings", Rating, ("ladder", "period", "user_id"), ledger.RatingRow)
COMPUTER_RATINGS = RowStore("computer_ratings", ComputerRating, RATINGS.key, ledger.RatingRow)
TALLIES = RowStore("tallies", Tally, ("user_id", "game", "variant"), ledger.TallyRow)
ACQUAINTANCES = RowStore(
    "acquaintances", Acquaintance, ("first", "second", "ladder"), ledger.AcquaintanceRow
)
AWARDS = RowStore("awards", EarnedAward, ("user_id", "key"), ledger.AwardRow)
AWARD_PROGRESS = RowStore("award_progress", AwardProgress, ("user_id",), ProgressRow)
ROW_STORES = (RESULTS, RATINGS, TALLIES, ACQUAINTANCES, COMPUTER_RATINGS, AWARDS, AWARD_PROGRESS)
