"""The one matcher. Each round pairs the whole pool, and seats the companies that said yes.

Workers take turns by a lease in the cache. Should two ever overlap, every write names the state
that it expects, so nobody is seated twice.
"""

import logging
import secrets
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from datetime import datetime, timedelta

from django.core.cache import cache
from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from accounts import blocks
from accounts.callers import Caller
from background.database import AWAY
from core.problems import Problem
from games.actions import seating
from games.actions.create import Order, create, seat_together
from games.engine import registry
from games.models import Table
from lobby.models import Ending, Search
from lobby.search import answers, durations, pairing, questions, terms
from realtime import online

logger = logging.getLogger("kon.matcher")
ROUND_SECONDS = 0.4
LEASE_SECONDS = 5
FIRST_RANGE = 100
WIDENING_A_SECOND = 15
LAPSED = timedelta(minutes=2)
GATHERING = timedelta(seconds=1)
REMIND_AFTER = timedelta(seconds=2)
MOST_TABLES = 40
MOST_REMINDERS = 5
"""In one round, so that a crowd's writes leave room for moves."""

pool_changed = Signal()
"""Those who wait for a rival are no longer the same."""


def reach(ticket: Search, now: datetime) -> int:
    """How far from their own rating the player accepts a rival by now."""
    return FIRST_RANGE + int(WIDENING_A_SECOND * (now - ticket.created_at).total_seconds())


def run() -> None:
    holder = secrets.token_hex(8)
    if cache.add("queue:lease", holder, LEASE_SECONDS):
        try:
            _Round().run()
        finally:
            if cache.get("queue:lease") == holder:
                cache.delete("queue:lease")


class _Round:
    def __init__(self) -> None:
        self.tickets = list(Search.objects.filter(table=None).select_related("user").order_by("pk"))
        self.now = timezone.now()
        users = [ticket.user_id for ticket in self.tickets]
        self.here = answers.here({ticket.user_id: ticket.seen_at for ticket in self.tickets})
        self.answers = answers.of([ticket.user_id for ticket in self.tickets if ticket.call])
        self.apart = blocks.kept_apart(users) if len(users) > 1 else set()

    def run(self) -> None:
        self._clear_away()
        waiting = self._pair([t for t in self.tickets if not t.call and t.user_id in self.here])
        shown = [(ticket.pk, ticket.open_to_guests) for ticket in waiting]
        if shown != cache.get("queue:shown", []):
            cache.set("queue:shown", shown, None)
            pool_changed.send_robust(None)
        self._follow_calls()

    def _clear_away(self) -> None:
        by_user = {ticket.user_id: ticket for ticket in self.tickets}
        over = {ticket for ticket in self.tickets if self._is_over(ticket, by_user)}
        questions.drop(list(over))
        self.tickets = [ticket for ticket in self.tickets if ticket not in over]
        here = [ticket for ticket in self.tickets if ticket.user_id in self.here]
        if any(self.now - ticket.seen_at > durations.SEEN_EVERY for ticket in here):
            Search.objects.filter(pk__in=[ticket.pk for ticket in here]).update(seen_at=self.now)

    def _is_over(self, ticket: Search, by_user: dict[int, Search]) -> bool:
        user = ticket.user
        lapsed = user.pk not in self.here and self.now - ticket.seen_at > LAPSED
        if lapsed or user.is_barred or user.is_banned or not user.is_active:
            return True
        if not user.is_guest:
            return False
        # A guest has no search of their own, only an offer to one player.
        rival = by_user.get(ticket.rival_id or 0)
        return not (
            rival
            and rival.open_to_guests
            and rival.user_id in self.here
            and _pool_of(rival) == _pool_of(ticket)
            and self._may_meet([ticket, rival])
        )

    def _may_meet(self, company: list[Search]) -> bool:
        users = {ticket.user_id for ticket in company}
        return not any(pair <= users for pair in self.apart)

    def _pair(self, free: list[Search]) -> list[Search]:
        """Call every company that can be made, and return who is left waiting."""
        left = {ticket.user_id: ticket for ticket in free if not ticket.user.is_guest}
        ranked = []
        for pool in _grouped(left.values(), _pool_of):
            seekers = [
                pairing.Seeker(t.user_id, t.rating, reach(t, self.now), t.seats, t.rival_id)
                for t in pool
            ]
            sizes = registry.find(pool[0].game).seat_counts
            found = list(pairing.companies(seekers, sizes, self.apart))
            if found and self._is_crowd_arriving(pool, sizes) and pairing.is_open(found[-1]):
                # It may grow or split, so the crowd's last comer is not left alone.
                found.pop()
            ranked += [[left.pop(seeker.user) for seeker in company] for company in found]
        questions.begin(ranked, self.now, ranked=True)
        friendly = [
            [left.pop(ticket.rival_id), ticket]
            for ticket in free
            if ticket.user.is_guest and ticket.rival_id in left
        ]
        questions.begin(friendly, self.now, ranked=False)
        return list(left.values())

    def _is_crowd_arriving(self, pool: list[Search], sizes: Sequence[int]) -> bool:
        alike = [ticket for ticket in self.tickets if _pool_of(ticket) == _pool_of(pool[0])]
        is_crowd = len(sizes) > 1 and len(alike) > max(sizes)
        return is_crowd and self.now - alike[-1].created_at < GATHERING

    def _follow_calls(self) -> None:
        ready, ended, silent, unanswered = [], [], [], []
        for company in _grouped((t for t in self.tickets if t.call), lambda ticket: ticket.call):
            missing = [ticket for ticket in company if not self._has_accepted(ticket)]
            waited = self.now - (company[0].called_at or self.now)
            if not self._is_whole(company):
                ended += company
            elif not missing:
                ready.append(company)
            elif waited > questions.ANSWER_WITHIN:
                ended += [ticket for ticket in company if ticket not in missing]
                silent += missing
            elif waited >= REMIND_AFTER:
                unanswered += [ticket for ticket in missing if not ticket.notified]
        # While Redis is away, an answer given on another worker cannot be heard.
        (questions.end if online.roll.is_cut_off else questions.drop)(silent)
        questions.end(ended)
        for company in ready[:MOST_TABLES]:
            _try_to_seat(company)
        for ticket in [] if ready else unanswered[:MOST_REMINDERS]:
            questions.remind(ticket)

    def _has_accepted(self, ticket: Search) -> bool:
        answer = self.answers.get(ticket.user_id)
        return answer is not None and answer.call == ticket.call

    def _is_whole(self, company: list[Search]) -> bool:
        return (
            len(company) == company[0].call_size
            and all(ticket.user_id in self.here for ticket in company)
            and all(ticket.call_is_ranked or ticket.open_to_guests for ticket in company)
            and self._may_meet(company)
        )


def _pool_of(ticket: Search) -> Hashable:
    return ticket.game, ticket.preset, ticket.clock


def _grouped(tickets: Iterable[Search], key: Callable[[Search], Hashable]) -> list[list[Search]]:
    groups = defaultdict(list)
    for ticket in tickets:
        groups[key(ticket)].append(ticket)
    return list(groups.values())


def _try_to_seat(company: list[Search]) -> None:
    try:
        _seat(company)
    except AWAY:
        raise
    except Problem:
        # Only a friendly table can be refused, as to a player with too many unfinished games.
        questions.drop([ticket for ticket in company if ticket.user.is_guest])
    except Exception:
        logger.exception("A company could not be seated")
        questions.drop(company)


@transaction.atomic
def _seat(company: list[Search]) -> None:
    ids = [ticket.pk for ticket in company]
    asked = Search.objects.filter(pk__in=ids, call=company[0].call, table=None)
    if len(asked.select_for_update().order_by("pk").values_list("pk")) == len(company):
        asked.update(table=_table_for(company), seen_at=timezone.now())
        durations.note(company, Ending.SEATED)
        questions.tell(company)


def _table_for(company: list[Search]) -> Table:
    game, preset, clock = terms.wish_of(company[0])
    users = [ticket.user for ticket in company]
    if company[0].call_is_ranked:
        return seat_together(users, game, preset.options, clock)
    order = Order(game.name, 2, preset.options, clock=clock, own_seat=secrets.randbelow(2))
    return seating.join(create(Caller(users[0]), order).table.code, Caller(users[1])).table


def clear_seated() -> None:
    old = Search.objects.filter(table__isnull=False, seen_at__lt=timezone.now() - LAPSED)
    if old.exists():
        old.delete()
