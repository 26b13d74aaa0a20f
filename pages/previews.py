"""What a messenger shows beside a link to a table."""

from collections.abc import Sequence

from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext

from accounts.callers import origin_of
from games.models import Seat, Status, Table
from games.tables.terms import terms_of
from pages import landings


def of_table(request: HttpRequest, table: Table, seats: Sequence[Seat]) -> dict[str, str]:
    people = [seat.user for seat in seats if seat.user]
    host = next((user for user in people if user.pk == table.creator_id), None)
    host = host or next(iter(people), None)
    # A messenger names no language, and the host's friends are likely to read the host's.
    hosts_language = host and "Accept-Language" not in request.headers and host.language
    with translation.override(hosts_language or translation.get_language()):
        named = {"game": table.title, "players": ", ".join(seat.name for seat in seats)}
        if host and table.status == Status.WAITING:
            title = gettext("%(name)s invites you to play: %(game)s") % (
                named | {"name": host.name}
            )
        else:
            title = "{game}: {players}".format_map(named).removesuffix(": ")
        return {
            "title": title,
            "description": " · ".join([*terms_of(table), gettext(table.engine.blurb)]),
            "image": origin_of(request) + landings.picture(table.game),
            "url": origin_of(request) + table.get_absolute_url(),
        }
