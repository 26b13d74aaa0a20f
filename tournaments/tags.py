"""What tournaments add to other apps' pages."""

from typing import Any

from django import template
from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from accounts import time_zones
from accounts.models import User
from core.prepared import Prepared
from games.models import Table
from games.tables import privacy
from games.tables.policy import policy_of
from tournaments import lists, terms
from tournaments.models import Entrant, Pairing, Terms, Tournament

register = template.Library()
OWN_ON_FRONT_PAGE = 2
ON_PROFILE = 50
SHORT_TERM = 20


@register.simple_tag
def front_page_tournaments(visitor: object) -> list[Tournament]:
    user = visitor if isinstance(visitor, User) else None
    found = [*lists.own(user)[:OWN_ON_FRONT_PAGE], lists.next_public(user)]
    return [tournament for tournament in dict.fromkeys(found) if tournament]


@register.simple_tag
def own_tournaments(visitor: object) -> list[Tournament]:
    return list(lists.own(visitor)[:OWN_ON_FRONT_PAGE]) if isinstance(visitor, User) else []


@Prepared
def _places(player: Any, clubs: Any) -> QuerySet[Entrant]:
    seen = privacy.among(clubs, "tournament__club")
    placed = Entrant.objects.filter(seen, user=player, place__isnull=False).select_related(
        "tournament"
    )
    field = Count("tournament__entrants", filter=Q(tournament__entrants__place__isnull=False))
    return placed.annotate(field=field).order_by("-tournament__ended_at")[:ON_PROFILE]


@register.simple_tag
def tournament_places(player: User, visitor: object) -> list[Entrant]:
    return _places(player.pk, privacy.visible_clubs(visitor if isinstance(visitor, User) else None))


@register.simple_tag
def pairing_at(table: Table, visitor: object) -> Pairing | None:
    """Games are public, so they must not give away the link by which a private one is joined."""
    if not policy_of(table).forfeits_no_shows:
        return None
    pairing = Pairing.objects.filter(table=table).select_related("tournament").first()
    if pairing is None or table.club or pairing.tournament.listed or not pairing.tournament.is_open:
        return pairing
    tournament = pairing.tournament
    is_in = isinstance(visitor, User) and (
        tournament.organiser_id == visitor.pk or tournament.entrants.filter(user=visitor).exists()
    )
    return pairing if is_in else None


@register.filter
def tournament_terms(tournament: Terms) -> list[str]:
    """A line may break between short terms, and not inside one."""
    words = terms.in_words(tournament)
    return [term if len(term) > SHORT_TERM else term.replace(" ", "\xa0") for term in words]


register.filter("timetable", terms.timetable_in_words)


@register.simple_tag
def zone_city() -> str:
    return time_zones.city(timezone.get_current_timezone_name())
