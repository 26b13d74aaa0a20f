"""Asking players whether they will play at a table, and what they answered.

Answers are kept in the cache, so that a crowd's yes writes nothing.
"""

import secrets
from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import Case, Value, When
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy

from lobby.models import Ending, Proposal, Search
from lobby.search import durations, terms
from notifications.inbox import notify, withdraw
from notifications.kinds import Kind
from realtime import online, pages

ANSWER_WITHIN = timedelta(seconds=25)
ANSWER_KEPT_SECONDS = 300
STATE = "search"
LABEL = gettext_lazy("A rival is found")
RIVAL_FOUND = Kind(
    "rival_found",
    LABEL,
    lambda said: (
        gettext("%(game)s: a rival is found. Answer, and the game begins.")
        % {"game": terms.titles([said["game"]])}
    ),
    looking=lambda item: online.is_looking(item.user_id),
    needs_action=True,
    fresh_for=ANSWER_WITHIN,
)
GAME_BEGAN = Kind(
    "game_began",
    LABEL,
    lambda said: (
        gettext("%(game)s: your game began before the search was stopped. Your table waits.")
        % {"game": terms.titles([said["game"]])}
    ),
    looking=lambda item: online.is_looking(item.user_id, item.url),
    fresh_for=timedelta(minutes=2),
)


class Answer(NamedTuple):
    question: str
    arrived: bool = False
    """A page of theirs has opened the table, so no other need go there."""


def ask(groups: Sequence[tuple[Sequence[Search], Proposal]]) -> None:
    """One write for all the groups that are asked to the same kind of table."""
    for proposal in {repr(proposal): proposal for _group, proposal in groups}.values():
        alike = [[search.pk for search in group] for group, its in groups if its == proposal]
        names = Case(*(When(pk__in=ids, then=Value(secrets.token_hex(8))) for ids in alike))
        Search.objects.filter(pk__in=[pk for ids in alike for pk in ids], question="").update(
            question=names, proposal=proposal, asked_at=timezone.now(), notified=False
        )
    for group, _proposal in groups:
        tell(group)


def answer(user_id: int, question: str, arrived: bool = False) -> None:
    """A yes to a question that has ended meanwhile does nothing."""
    cache.set(f"search:answer:{user_id}", Answer(question, arrived), ANSWER_KEPT_SECONDS)


def accepted(searches: Collection[Search]) -> dict[int, Answer]:
    """By user, the answers of those who have said yes to the question that they are asked now."""
    asked = {f"search:answer:{search.user_id}": search for search in searches if search.question}
    stored = cache.get_many(asked) if asked else {}
    found = {}
    for key, search in asked.items():
        if key in stored and stored[key].question == search.question:
            found[search.user_id] = stored[key]
        elif search.proposal["host"] == search.user_id:
            found[search.user_id] = Answer(search.question)
    return found


def end(searches: Sequence[Search]) -> None:
    """These players go on searching."""
    if searches:
        asked = Search.objects.filter(pk__in=[search.pk for search in searches], table=None)
        asked.filter(question__in={search.question for search in searches}).update(question="")
        tell(searches)


def drop(searches: Sequence[Search], why: Ending = Ending.GAVE_UP) -> None:
    """These searches are over. One that was seated meanwhile stays, to lead to its table."""
    if searches:
        if Search.objects.filter(pk__in=[search.pk for search in searches], table=None).delete()[0]:
            durations.note(searches, why)
        tell(searches)


def remind(search: Search) -> None:
    key, said = f"rival:{search.question}", {"game": search.proposal["game"]}
    notify(search.user, RIVAL_FOUND, reverse("search"), key, arguments=said)
    asked = Search.objects.filter(pk=search.pk, question=search.question, table=None)
    if not asked.update(notified=True):
        withdraw(search.user_id, key)


def tell(searches: Sequence[Search]) -> None:
    """The searches are as they were read before the change."""
    for search in searches:
        if search.notified and search.question:
            withdraw(search.user_id, f"rival:{search.question}")
        pages.state_changed(search.user_id, STATE)
