"""The counts behind the collusion view: adding a ranked game's log, and reading them."""

import itertools
from collections import Counter

from django.db.models import F, Sum

from games.models import Actor, Table
from games.tables import history
from moderation import collusion
from moderation.models import Encounter


def add(table: Table, places: list[int]) -> None:
    game = table.engine
    walked = history.walk(table) if game.has_blows else ()
    moves = (
        (before["game"], move.entry)
        for (_earlier, before), (move, _after) in itertools.pairwise(walked)
        if move and "move" in move.entry and move.actor == Actor.PERSON
    )
    users = dict(table.seats.values_list("index", "user"))
    for (seat, rival), counts in sorted(collusion.counts_of(game, moves, places).items()):
        row, _new = Encounter.objects.get_or_create(player_id=users[seat], rival_id=users[rival])
        Encounter.objects.filter(pk=row.pk).update(
            **{name: F(name) + n for name, n in counts.items()}
        )


def signs() -> list[collusion.Sign]:
    def counted(values: list[int]) -> Counter[str]:
        return Counter(dict(zip(collusion.COUNTS, values, strict=True)))

    regulars = Encounter.objects.filter(games__gte=collusion.FEWEST_GAMES)
    pairs = {
        (a, b): counted(rest)
        for a, b, *rest in regulars.values_list("player", "rival", *collusion.COUNTS)
    }
    sums = Encounter.objects.values_list("player").annotate(
        *(Sum(name) for name in collusion.COUNTS)
    )
    return collusion.signs(pairs, {player: counted(rest) for player, *rest in sums})
