"""The standings as a spreadsheet."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from accounts import spreadsheets
from tournaments import results
from tournaments.models import Tournament
from tournaments.scoring import in_points


def download(tournament: Tournament) -> HttpResponse:
    found, rounds = results.read(tournament), range(1, tournament.round + 1)
    heads = [
        _("Rank"),
        _("Player"),
        _("Tournament points"),
        _("Rivals' points"),
        _("Of the beaten"),
    ]
    rows: list[list[object]] = [[*heads, *(_("Swiss round %(n)s") % {"n": n} for n in rounds)]]
    for line in found.lines:
        by_round = [in_points(line.rounds[n]) if n in line.rounds else None for n in rounds]
        name = found.entrants[line.player].user.name
        rows.append([line.place, name, line.points, *line.tie_breaks, *by_round])
    return spreadsheets.download(f"tournament-{tournament.code}", rows)
