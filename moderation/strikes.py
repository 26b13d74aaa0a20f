"""A player's count of strikes: each lengthens the next time-out, and good games wear them off."""

import math
from datetime import timedelta

from accounts.models import User
from moderation.models import Conduct, Sanction

TIME_OUT = [timedelta(minutes=minutes) for minutes in (2, 10, 30, 120, 720, 1440, 4320)]
FORGIVEN_A_GAME = 0.2


def next_time_out(conduct: Conduct) -> timedelta:
    return TIME_OUT[math.floor(_after(conduct.strikes, 1)) - 1]


def add(conduct: Conduct, time_out: Sanction) -> None:
    _note(conduct, time_out.pk)


def forgive(conduct: Conduct) -> None:
    if conduct.strikes:
        _note(conduct, None)


def take_back(time_out: Sanction) -> None:
    """Leave the count as it would be had this strike never been given."""
    for conduct in Conduct.objects.select_for_update().filter(user=time_out.target):
        if time_out.pk in conduct.recent:
            conduct.recent.remove(time_out.pk)
        else:
            carried = conduct.carried if conduct.recent else conduct.strikes
            conduct.carried = _after(carried, -1)
        _recount(conduct)


def hand_over(guest: User, user: User) -> None:
    """The account keeps the longer of the two counts."""
    if worse := Conduct.objects.filter(user=guest, strikes__gt=0).first():
        Conduct.objects.filter(user=user, strikes__lt=worse.strikes).delete()
        if not Conduct.objects.filter(user=user).exists():
            Conduct.objects.filter(user=guest).update(user=user)


def _note(conduct: Conduct, time_out: int | None) -> None:
    if not conduct.recent:
        conduct.carried = conduct.strikes
    conduct.recent.append(time_out)
    _recount(conduct)


def _recount(conduct: Conduct) -> None:
    conduct.strikes = conduct.carried
    for time_out in conduct.recent:
        conduct.strikes = _after(conduct.strikes, 1 if time_out else -FORGIVEN_A_GAME)
    if not conduct.strikes:
        conduct.carried, conduct.recent = 0, []
    conduct.save()


def _after(strikes: float, change: float) -> float:
    return min(len(TIME_OUT), max(0.0, round(strikes + change, 1)))
