"""The ratings that seats keep from the start of their game, and that name plates show."""

from games.tables.editing import Edit
from ladder import bots, ladders
from ladder.ledger import RatingRow
from ladder.models import ALL_TIME


def fill_in(edit: Edit) -> None:
    """A friendly game between people shows the ratings that they have; a game for a ladder, all."""
    computer, users = edit.policy.on_computer_ladder, [seat.user_id for seat in edit.people]
    if len(users) < 2 and not computer:
        return
    key = ladders.key_for(edit.game, edit.table.options)
    rows = ladders.ratings(computer).filter(ladder=key, period=ALL_TIME, user__in=users)
    known = {row.user_id: row for row in rows}
    newcomer = RatingRow() if computer or edit.policy.on_ladder else None
    for seat in edit.seats:
        if seat.bot and computer:
            seat.rating = bots.measured(key)[seat.bot]
        elif row := known.get(seat.user_id, newcomer):
            seat.rating, seat.provisional = row.shown, row.provisional
