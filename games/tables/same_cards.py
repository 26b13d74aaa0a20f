"""Tables that are dealt the cards of a finished game, and how their players compare."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Block, User
from core.problems import Problem
from games.engine.entries import ChanceEntry
from games.engine.match import Match
from games.models import Kind, Move, Round, Seat, Status, Table
from games.tables import history, rows

MOST_COMPARED = 500


class Attempt(NamedTuple):
    user: User
    table: Table
    place: int
    rounds: int
    gave_up: bool

    @property
    def merit(self) -> tuple[int, bool, int]:
        """The lower the better: a quick win, or a long stand before a loss."""
        # A bot may have played on for a player who gave up.
        rounds = 0 if self.gave_up else self.rounds
        return self.place, self.gave_up, rounds if self.place == 1 else -rounds

    @property
    def words(self) -> str:
        if self.gave_up:
            return _("gave up")
        if self.place == 1:
            message = ngettext(
                "a win in %(rounds)s round", "a win in %(rounds)s rounds", self.rounds
            )
        else:
            message = ngettext(
                "place %(place)s, %(rounds)s round",
                "place %(place)s, %(rounds)s rounds",
                self.rounds,
            )
        return message % {"place": self.place, "rounds": self.rounds}


def may_be_repeated(table: Table, seats: Sequence[Seat]) -> bool:
    """Whether it is a game of one person against the computer, with cards that may be shown."""
    alone = sum(not seat.bot for seat in seats) == 1 and any(seat.user_id for seat in seats)
    is_withheld = table.is_todays or table.club or table.kind == Kind.DEVICE
    return table.engine.offers_same_cards and alone and not is_withheld


def is_offered(table: Table) -> bool:
    return table.status == Status.FINISHED and may_be_repeated(table, rows.seats_of(table))


def original_of(table: Table) -> Table:
    """The game whose cards this table's link gives."""
    if table.same_cards:
        return table.same_cards
    history.refuse_closed(table)
    if not is_offered(table):
        message = _(
            "The same cards are dealt only from a finished game of Kon against the computer."
        )
        raise Problem("not_found", message)
    return table


def repeated_deal(table: Table, match: Match) -> ChanceEntry | None:
    """The original's deal for the round that is about to open, if it had that round.

    A shuffle within a round is never repeated: other moves leave other cards to shuffle.
    """
    game, state = match.game, match.state
    if not table.same_cards_id or (match.position["draws"] and not game.between_rounds(state)):
        return None
    code = table.same_cards_id
    opened = Round.objects.filter(table__code=code, number=game.round(state) + 1).first()
    if opened is None:
        return None
    deal = Move.objects.get(table=opened.table_id, index=opened.length - 1)
    return ChanceEntry(chance=deal.entry["chance"], by="repeat")


def own_table(original: Table, user: User) -> Table | None:
    """Each player has one go: a second would be played with the cards known."""
    mine = Table.objects.filter(Q(pk=original.pk) | Q(same_cards=original), seats__user=user)
    return mine.exclude(status=Status.ABORTED).order_by("pk").first()


def attempt_at(table: Table) -> Attempt:
    return _attempt(table.seats.select_related("user", "table").get(user__isnull=False))


def attempts(original: Table, viewer: User | None) -> list[Attempt]:
    """The best first. The original's player is always among them."""
    hosts = attempt_at(original)
    readers = [hosts.user, *([viewer] if viewer else [])]
    blocked = Block.objects.filter(blocker__in=readers).values("blocked")
    others = Seat.objects.filter(
        table__same_cards=original, table__status=Status.FINISHED, user__is_active=True
    )
    # A blocked player still sees their own result, so they cannot tell.
    shown = others.filter(~Q(user__in=blocked) | Q(user__in=readers))
    first = {hosts.user: hosts}
    seats = list(shown.select_related("user", "table").order_by("table")[:MOST_COMPARED])
    if viewer:
        seats += shown.filter(user=viewer).select_related("user", "table").order_by("table")[:1]
    for attempt in map(_attempt, seats):
        # A guest who signs in to an account may bring it a second game.
        first.setdefault(attempt.user, attempt)
    return sorted(first.values(), key=lambda attempt: attempt.merit)


def verdict(own: Attempt, other: Attempt) -> str:
    if own.merit == other.merit:
        return _("The same cards: you are level")
    if own.merit < other.merit:
        return _("The same cards: you did better")
    return _("The same cards: you did worse")


def _attempt(seat: Seat) -> Attempt:
    table = seat.table
    assert seat.user is not None
    position = table.position or history.position_at(table)
    rounds = table.engine.rounds_lasted(position["game"], seat.index)
    gave_up = seat.index in position["leavers"]
    return Attempt(seat.user, table, seat.place or table.seat_count, rounds, gave_up)
