"""Why one play is better than another, in facts that can be counted on the board.

A fact is told only where it favours the better play. Where none does, there is no reason.
"""

import itertools
from collections.abc import Iterator

import numpy as np

from games.engine.review import Words, words
from games.engine.texts import N_
from games.rules.nardy import steps
from games.rules.nardy.expert import search
from games.rules.nardy.expert.boards import boards_of
from games.rules.nardy.expert.plays import WAYS
from games.rules.nardy.judgement import DIE, longest_row
from games.rules.nardy.position import (
    BAR,
    HEAD,
    HOME,
    OFF,
    POINTS,
    Position,
    across,
    pips,
    rearmost,
)

MOST = 2
KEY_POINTS = (*range(3, 10), *range(18, 23))
"""In short nardy: the points that block the rival's back checkers, and the good anchors."""
SHORTEST_ROW = 3
FEWEST_SHOTS = 2
"""A smaller difference is seldom why a play is better."""

HITS = N_("The better move hits on point %(point)s and adds %(pips)s to the rival's pips.")
SAFE = N_("This move leaves a blot that %(played)s of 36 rolls hit. The better one leaves no shot.")
SHOTS = N_(
    "Rolls out of 36 that hit a blot: %(played)s after this move, %(best)s after the better one."
)
MAKES = N_("The better move makes point %(point)s.")
KEEPS = N_("This move gives up point %(point)s, and the better one keeps it.")
ROW = N_(
    "Points in a row in the rival's way: %(best)s after the better move, %(played)s after this one."
)
EXITS = N_(
    "Numbers with which the rival can leave the head: %(best)s after the better move, "
    "%(played)s after this one."
)
LEAVES_HEAD = N_("The better move takes a checker from the head, and this one leaves it there.")
ESCAPES = N_(
    "The better move takes the last checker past all of the rival's, so the rest is a race."
)
BORNE_OFF = N_("Checkers borne off: %(best)s after the better move, %(played)s after this one.")
WAY_HOME = N_(
    "Pips still needed to bring every checker home: %(best)s after the better move, "
    "%(played)s after this one."
)


def why(before: Position, best: Position, played: Position) -> list[Words]:
    facts = itertools.chain(
        _hit(before, best, played),
        _safety(best, played),
        _row(best, played),
        _head(best, played),
        _points(before, best, played),
        _race(best, played),
    )
    return list(itertools.islice(facts, MOST))


def shots(position: Position) -> int:
    """How many of the rival's 36 rolls can hit a blot, by the whole of the rules."""
    found = search.replies(position.variant, boards_of([position]))
    hitting = np.unique(found.roll[found.boards[:, 1, BAR] > position.own[BAR]])
    return int(WAYS[hitting].sum())


def _hit(before: Position, best: Position, played: Position) -> Iterator[Words]:
    if best.rival[BAR] > played.rival[BAR] and pips(best.rival) > pips(played.rival):
        blot = min(at for at in POINTS if best.rival[at] < played.rival[at])
        yield words(HITS, point=across(before.variant, blot), pips=BAR - blot)


def _safety(best: Position, played: Position) -> Iterator[Words]:
    if best.variant != "short":
        return
    fewer, more = shots(best), shots(played)
    if more and not fewer:
        yield words(SAFE, played=more)
    elif more - fewer >= FEWEST_SHOTS:
        yield words(SHOTS, best=fewer, played=more)
    if not _in_contact(best) and _in_contact(played) and pips(best.own) < pips(best.rival):
        yield words(ESCAPES)


def _row(best: Position, played: Position) -> Iterator[Words]:
    better, worse = (
        longest_row(sorted(across(best.variant, at) for at in _blocking(position)))
        for position in (best, played)
    )
    if better > worse and better >= SHORTEST_ROW:
        yield words(ROW, best=better, played=worse)


def _points(before: Position, best: Position, played: Position) -> Iterator[Words]:
    had, better, worse = map(_blocking, (before, best, played))
    if best.variant == "short":
        better, worse = better.intersection(KEY_POINTS), worse.intersection(KEY_POINTS)
    if len(better) > len(worse):
        point = min(better - worse)
        yield words(KEEPS if point in had else MAKES, point=point)


def _head(best: Position, played: Position) -> Iterator[Words]:
    if best.variant == "short":
        return
    if best.rival[HEAD] and _exits(best) < _exits(played):
        yield words(EXITS, best=_exits(best), played=_exits(played))
    # In quick nardy a checker is well placed on the head, where it waits for a shortcut.
    if best.variant == "long" and best.own[HEAD] < played.own[HEAD]:
        yield words(LEAVES_HEAD)


def _race(best: Position, played: Position) -> Iterator[Words]:
    if best.own[OFF] > played.own[OFF]:
        yield words(BORNE_OFF, best=best.own[OFF], played=played.own[OFF])
    elif _way_home(best) < _way_home(played) and not best.own[HEAD]:
        yield words(WAY_HOME, best=_way_home(best), played=_way_home(played))


def _blocking(position: Position) -> set[int]:
    """The player's points that a checker of the rival has yet to pass."""
    variant, own, rival = position
    least = 2 if variant == "short" else 1
    return {at for at in POINTS if own[at] >= least and across(variant, at) < rearmost(rival)}


def _in_contact(position: Position) -> bool:
    return rearmost(position.own) + rearmost(position.rival) > BAR


def _exits(position: Position) -> int:
    rivals = Position(position.variant, position.rival, position.own)
    ways = (steps.step_from(position.variant, HEAD, die) for die in DIE)
    return sum(steps.obstacle(rivals, step, head_is_open=True) is None for step in ways)


def _way_home(position: Position) -> int:
    return sum(count * max(0, at - HOME) for at, count in enumerate(position.own))
