"""What a search may ask for: a preset, a clock and a size of table."""

from typing import Any

from django.utils.translation import gettext, ngettext

from games.actions.create import usual_clock
from games.engine import registry
from games.engine.clock import TimeControl
from games.engine.game import Game
from games.engine.options import Preset
from games.tables.terms import days_a_move
from lobby.models import Search

ANY_SIZE = 0
USUAL_CLOCK = ""


def has_ranked_play(game: Game[Any]) -> bool:
    return bool(game.presets) and not game.solo


def clocks_of(game: Game[Any]) -> dict[str, TimeControl]:
    """By their keys. They are few, as each is a pool of its own."""
    if not game.has_time_bank:
        return {USUAL_CLOCK: usual_clock(game)}
    return {
        "3+2": TimeControl(bank_seconds=180, increment_seconds=2),
        USUAL_CLOCK: usual_clock(game),
        "15+10": TimeControl(bank_seconds=900, increment_seconds=10),
    } | ({"3d": TimeControl(turn_days=3)} if game.allows_slow_games else {})


def clock_in_words(clock: TimeControl) -> str:
    if clock.bank_seconds:
        return f"{clock.bank_seconds // 60}+{clock.increment_seconds}"
    if clock.turn_days:
        return days_a_move(clock.turn_days)
    return gettext("%(seconds)s s a turn") % {"seconds": clock.turn_seconds}


def wish_of(ticket: Search) -> tuple[Game[Any], Preset, TimeControl]:
    game = registry.find(ticket.game)
    presets = {preset.key: preset for preset in game.presets}
    return game, presets[ticket.preset], clocks_of(game)[ticket.clock]


def terms_of(ticket: Search) -> str:
    """All but the game's name, in words."""
    game, preset, clock = wish_of(ticket)
    terms = [gettext(preset.label)] if len(game.presets) > 1 else []
    terms.append(clock_in_words(clock))
    if ticket.seats and len(game.seat_counts) > 1:
        seats = ngettext("%(seats)s seat", "%(seats)s seats", ticket.seats)
        terms.append(seats % {"seats": ticket.seats})
    return " · ".join(terms)
