"""What a seated player may do besides moving, by the names that the API uses."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from accounts import problems
from accounts.callers import Caller
from accounts.problems import Problem
from games.actions import again, endings, offers, presence, seating
from games.editing import Edit, editing
from games.engine.texts import Refusal
from games.models import Seat

PLAIN: dict[str, Callable[[Edit, Seat], None]] = {
    "leave": seating.leave,
    "resign": endings.resign,
    "return": presence.take_back_seat,
    "rush": presence.rush,
    "ready": presence.ready,
    "undo": offers.undo,
    "draw": offers.draw,
    "accept": offers.accept,
    "decline": offers.decline,
}
WITH_VALUE: dict[str, Callable[[Edit, Seat, str], None]] = {
    "add_bot": seating.add_bot,
    "remove_bot": seating.remove_bot,
    "pace": presence.set_pace,
}
NEW_TABLE: dict[str, Callable[[str, Caller], Edit]] = {
    "rematch": again.rematch,
    "restart": again.restart,
}
NAMES = (*PLAIN, *WITH_VALUE, *NEW_TABLE)


def act(code: str, caller: Caller, action: str, value: str = "", seq: int | None = None) -> Edit:
    """With `seq`, the action is done only on the table as its sender saw it."""
    if action in NEW_TABLE:
        return NEW_TABLE[action](code, caller)
    with editing(code) as edit:
        seat = edit.seat_of(caller)
        if seq is not None and seq != edit.table.seq:
            raise Problem("stale", _("The table has changed since. Look again."))
        try:
            if action in PLAIN:
                PLAIN[action](edit, seat)
            else:
                WITH_VALUE[action](edit, seat, value)
        except Refusal as refusal:
            raise problems.refused("illegal_move", refusal) from None
    return edit
