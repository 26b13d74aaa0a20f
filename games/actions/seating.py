"""The waiting room: joining, leaving, and filling seats with bots."""

from typing import Any

from django.utils import formats, timezone
from django.utils.translation import gettext as _

from accounts import blocks
from accounts.callers import Caller
from accounts.models import Pace
from accounts.problems import Problem
from games.editing import Edit, editing
from games.engine.game import Game
from games.models import Seat, Status


def join(code: str, caller: Caller) -> Edit:
    with editing(code) as edit:
        take_seat(edit, caller)
    return edit


def take_seat(edit: Edit, caller: Caller) -> None:
    edit.refuse_program(caller)
    if edit.own_seat(caller.user):
        return
    edit.check_viewer(caller)
    # A blocked player hears what anybody hears at a full table, so they cannot tell.
    if edit.table.status != Status.WAITING or _is_blocked(edit, caller):
        raise Problem("table_full", _("There is no free seat at this table, but you may watch."))
    if edit.table.is_ranked:
        check_ranked(caller)
    free = _free_seats(edit)
    earlier = Seat.objects.filter(table__rematch=edit.table, user=caller.user).first()
    wanted = rotated(earlier) if earlier else None
    seat = seat_person(edit, caller, wanted if wanted in free and wanted is not None else free[0])
    seat.wins_before = earlier.wins if earlier else 0


def seat_person(edit: Edit, caller: Caller, index: int) -> Seat:
    pace = Pace.INSTANT if caller.by_token else caller.user.pace
    return edit.sit(index, user=caller.user, pace=pace)


def rotated(seat: Seat) -> int:
    """The seat's number in a rematch, where the next player moves first."""
    return (seat.index - 1) % seat.table.seat_count


def _check_waiting(edit: Edit) -> None:
    if edit.table.status != Status.WAITING:
        raise Problem("stale", _("The game has already begun."))


def leave(edit: Edit, seat: Seat) -> None:
    _check_waiting(edit)
    edit.unseat(seat)
    if not edit.people:
        cancel(edit)
    elif edit.table.creator_id == seat.user_id:
        edit.table.creator_id = edit.people[0].user_id


def cancel(edit: Edit) -> None:
    """Close a table whose game never began."""
    edit.table.status, edit.table.listed, edit.table.ended_at = Status.ABORTED, False, edit.now
    edit.changed = True


def _check_host(edit: Edit, seat: Seat) -> None:
    _check_waiting(edit)
    if not edit.may_seat_bots(seat):
        raise Problem("forbidden", _("Only the host of an unranked table may seat a bot."))


def remove_bot(edit: Edit, seat: Seat, index: str) -> None:
    _check_host(edit, seat)
    for other in [other for other in edit.seats if other.bot and str(other.index) == index]:
        edit.unseat(other)


def add_bot(edit: Edit, seat: Seat, bot: str) -> None:
    _check_host(edit, seat)
    check_bot(edit.game, bot)
    edit.sit(_free_seats(edit)[-1], bot=bot)
    if not _free_seats(edit) and len(edit.people) == 1:
        edit.table.turn_seconds = edit.table.bank_seconds = None


def check_bot(game: Game[Any], bot: str) -> None:
    known = [*game.levels, *game.styles]
    if bot not in known:
        raise Problem(
            "bad_request", _("A bot must be one of: %(bots)s.") % {"bots": ", ".join(known)}
        )


def check_ranked(caller: Caller) -> None:
    user = caller.user
    if caller.by_token:
        raise Problem(
            "forbidden", _("Ranked games and the game of the day are for people, not programs.")
        )
    if user.is_guest:
        raise Problem("forbidden", _("Ranked games are for registered players."))
    if user.is_barred:
        until = formats.date_format(timezone.localtime(user.barred_until), "DATETIME_FORMAT")
        raise Problem(
            "forbidden", _("You are out of ranked play until %(until)s.") % {"until": until}
        )


def _free_seats(edit: Edit) -> list[int]:
    return sorted(set(range(edit.table.seat_count)) - {seat.index for seat in edit.seats})


def _is_blocked(edit: Edit, caller: Caller) -> bool:
    seated = [seat.user_id for seat in edit.people if seat.user_id]
    return any(caller.user.pk in pair for pair in blocks.kept_apart([*seated, caller.user.pk]))
