"""A ledger's rows in the database. Only rows that differ are written."""

import itertools
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.db import connection, models

from ladder import ledger
from ladder.models import Acquaintance, Rating, Result, Tally

Rows = dict[tuple[Any, ...], Any]
BATCH = 2000


@dataclass(frozen=True)
class Shelf:
    name: str
    model: type[models.Model]
    key: tuple[str, ...]
    row: Any

    def load(self, **filters: Any) -> Rows:
        found = self.model._default_manager.filter(**filters).values_list(
            *self.key, *self.row._fields
        )
        width = len(self.key)
        return {values[:width]: self.row(*values[width:]) for values in found.iterator(BATCH)}

    def writes(self, stored: Rows, wanted: Rows) -> Iterator[Callable[[], int]]:
        """Batches that turn the stored rows into the wanted ones. Each returns its size."""
        # The ORM spends most of a rebuild's minute on building model objects, so this is SQL.
        quote = connection.ops.quote_name
        table, keys = quote(self.model._meta.db_table), [quote(name) for name in self.key]
        fields = [quote(name) for name in self.row._fields]
        upsert = (
            f"INSERT INTO {table} ({', '.join(keys + fields)}) "
            f"VALUES ({', '.join(['%s'] * len(keys + fields))}) ON CONFLICT ({', '.join(keys)}) "
            f"DO UPDATE SET {', '.join(f'{field} = excluded.{field}' for field in fields)}"
        )
        delete = f"DELETE FROM {table} WHERE {' AND '.join(f'{key} = %s' for key in keys)}"
        changed = (
            (*key, *(json.dumps(value) if isinstance(value, dict) else value for value in row))
            for key, row in wanted.items()
            if stored.get(key) != row
        )
        for statement, rows in ((delete, iter(stored.keys() - wanted.keys())), (upsert, changed)):
            while batch := list(itertools.islice(rows, BATCH)):
                yield partial(_execute, statement, batch)


def _execute(statement: str, rows: list[tuple[Any, ...]]) -> int:
    with connection.cursor() as cursor:
        cursor.executemany(statement, rows)
    return len(rows)


RESULTS = Shelf("results", Result, ("entry_id", "user_id"), ledger.ResultRow)
RATINGS = Shelf("ratings", Rating, ("ladder", "period", "user_id"), ledger.RatingRow)
TALLIES = Shelf("tallies", Tally, ("user_id", "game", "variant"), ledger.TallyRow)
ACQUAINTANCES = Shelf(
    "acquaintances", Acquaintance, ("first", "second", "ladder"), ledger.AcquaintanceRow
)
SHELVES = (RESULTS, RATINGS, TALLIES, ACQUAINTANCES)
