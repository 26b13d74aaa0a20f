"""Ending a game that is still going when its round's time is up."""

from collections import defaultdict
from datetime import timedelta
from itertools import pairwise
from statistics import fmean

from games.engine.entries import Act, TableEntry, act_of
from games.models import Actor
from games.tables.editing import Edit, editing

WATCHED = timedelta(minutes=5)


def call_time(code: str) -> None:
    with editing(code) as edit:
        for seat in _stallers(edit) if edit.playing else ():
            if not edit.match.over:
                edit.log(TableEntry(table=Act.FLAG, seat=seat), Actor.CLOCK)
        if edit.playing and not edit.match.over:
            edit.log(TableEntry(table=Act.DEADLINE), Actor.HOUSE)


def _stallers(edit: Edit) -> list[int]:
    """Those who lately took over half of a turn's time for a move, and over twice as long as
    their rivals. Without this rule, whoever is ahead could sit the round out.
    """
    limit = edit.table.turn_seconds
    if limit is None:
        return []
    recent = edit.table.moves.filter(created_at__gte=edit.now - WATCHED).order_by("index")
    taken = defaultdict(list)
    for before, move in pairwise(recent.only("table", "entry", "actor", "created_at")):
        if act_of(move.entry) == Act.TIMEOUT:
            taken[move.entry["seat"]].append(float(limit))
        elif move.actor == Actor.PERSON and "move" in move.entry:
            # An outage is nobody's thinking.
            seconds = (move.created_at - before.created_at).total_seconds()
            taken[move.entry["seat"]].append(min(limit, seconds))
    usual = {seat: fmean(seconds) for seat, seconds in taken.items()}
    stallers = []
    for seat in sorted(usual, key=usual.__getitem__, reverse=True):
        rivals = fmean([usual[other] for other in usual if other != seat] or [limit])
        if edit.is_in_game(edit.seats[seat]) and usual[seat] > max(limit / 2, 2 * rivals):
            stallers.append(seat)
    return stallers
