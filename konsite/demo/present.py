"""What is going on now: open tables, games to watch, games for days and challenges."""

import contextlib
import time
from random import Random

from django.db.models import QuerySet

from accounts.callers import Caller
from accounts.models import User
from core.problems import Problem
from friends import players
from games.actions import presence, seating
from games.actions.create import Order, create
from games.engine.clock import TimeControl
from games.models import OPEN, Seat, Status, Table
from konsite.demo import cast, playing

FOR_DAYS = TimeControl(turn_days=3)
OPEN_TABLES = {"Лиса": Order("kon", 2, listed=True), "Волк": Order("durak", 2, listed=True)}
TO_WATCH = {
    # With no clock they wait, and nobody loses, while the demo players are away.
    ("Сова", "Белка", "Бобр"): Order("kon", 3, clock=TimeControl()),
    ("Рысь", "Лось"): Order("draughts", 2, clock=TimeControl()),
    ("Ёж", "Заяц"): Order("chess", 2, clock=FOR_DAYS),
}
OPENING_MOVES = 6
SECONDS_A_MOVE = 2


def set_tables(rng: Random) -> list[Table]:
    """Open whichever of the tables are missing, and return the games to watch."""
    for name, order in OPEN_TABLES.items():
        host = cast.player(name)
        if not _tables_of(host.user, order.game).filter(status=Status.WAITING).exists():
            create(host, order)
    return [_game(list(map(cast.player, names)), order, rng) for names, order in TO_WATCH.items()]


def welcome(user: User, rng: Random) -> None:
    """Give a real account what only its owner can see: friends, a challenge and a game for days."""
    friends = [cast.player(name) for name in cast.REGULARS[:4]]
    for friend in friends:
        players.set_follow(user, friend.user, True)
    _first, rival, challenger, _last = friends
    if not user.invitations.filter(sender=challenger.user, table__status=Status.WAITING).exists():
        create(challenger, Order("nardy", 2, clock=FOR_DAYS, invite=[user.name]))
    _game([rival, Caller(user)], Order("chess", 2, clock=FOR_DAYS), rng)


def show_up() -> set[str]:
    """The demo players look at their unfinished tables, which keeps them in the lobby's lists."""
    seats = Seat.objects.filter(user__is_demo=True, table__status__in=OPEN)
    codes = set()
    for seat in seats.select_related("user", "table"):
        assert seat.user
        presence.look(seat.table.code, Caller(seat.user))
        codes.add(seat.table.code)
    return codes


def keep_playing(seconds: float, rng: Random) -> None:
    """Beside a running server, which deals, and moves for the bots."""
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        set_tables(rng)
        for code in show_up():
            # A person or the clock may have got in first.
            with contextlib.suppress(Problem):
                playing.answer(code, rng)
        time.sleep(SECONDS_A_MOVE)


def _tables_of(user: User, game: str) -> QuerySet[Table]:
    return Table.objects.filter(creator=user, game=game, status__in=OPEN)


def _game(players: list[Caller], order: Order, rng: Random) -> Table:
    host, *others = players
    if begun := _tables_of(host.user, order.game).filter(seats__user=others[0].user).first():
        return begun
    table = create(host, order).table
    for other in others:
        seating.join(table.code, other)
    for _move in range(OPENING_MOVES):
        playing.answer(table.code, rng)
    return table
