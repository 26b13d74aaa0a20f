"""What a search may ask for, and how that reads."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext as _

from core.problems import Problem
from games.actions.create import usual_clock
from games.engine import registry
from games.engine.clock import TimeControl
from games.engine.game import Game
from games.engine.options import Preset
from games.tables.terms import days_a_move
from lobby.models import Proposal, Search

SLOW = "3d"
BANKS = {
    "3+2": TimeControl(bank_seconds=180, increment_seconds=2),
    "10+5": TimeControl(bank_seconds=600, increment_seconds=5),
    "15+10": TimeControl(bank_seconds=900, increment_seconds=10),
}


class Terms(NamedTuple):
    games: list[str]
    preset: str = ""
    """Empty is each game's usual rules."""
    seats: int = 0
    """Zero is any number."""
    clock: str = ""
    """Empty is any live clock. Nobody who came to play now expects a game over days."""
    ranked_only: bool = False


class Choices(NamedTuple):
    """What all of some games offer."""

    presets: list[Preset]
    sizes: list[int]
    clocks: dict[str, TimeControl]


def of(search: Search) -> Terms:
    return Terms(*(getattr(search, name) for name in Terms._fields))


def searchable() -> dict[str, Game[Any]]:
    return {game.name: game for game in registry.every() if game.presets and not game.solo}


def choices_for(names: Sequence[str]) -> Choices:
    games = [registry.find(name) for name in names]
    clocks = BANKS if all(game.has_time_bank for game in games) else {}
    if clocks and all(game.allows_slow_games for game in games):
        clocks = clocks | {SLOW: TimeControl(turn_days=3)}
    return Choices(
        [p for p in games[0].presets if all(preset_of(game, p.key).key == p.key for game in games)],
        [size for size in games[0].seat_counts if all(size in game.seat_counts for game in games)],
        clocks,
    )


def parse(asked: Mapping[str, Any]) -> Terms:
    """From a frame or a form, where only the game or the games must be given."""
    given: dict[str, Any] = Terms._field_defaults | {
        "games": [asked["game"]] if asked.get("game") else []
    }
    for name, default in given.items():
        given[name] = asked.get(name) or default
        if asked.get(name) is not None and type(asked[name]) is not type(default):
            message = _("The field “%(field)s” is missing or of the wrong type.")
            raise Problem("bad_request", message % {"field": name})
    wanted = Terms(**given)
    if not wanted.games:
        raise Problem("bad_request", _("Choose at least one game."))
    if not all(isinstance(name, str) and name in searchable() for name in wanted.games):
        raise Problem("not_found", _("There is no such game for several players."))
    presets, sizes, clocks = choices_for(wanted.games)
    if wanted.preset not in ("", *(keys := [preset.key for preset in presets])):
        message = _("The preset must be one of: %(presets)s.") % {"presets": ", ".join(keys)}
        raise Problem("bad_request", message if keys else _("These games share no preset."))
    if wanted.seats not in (0, *sizes):
        raise Problem("bad_request", _("This game has no table of that size."))
    if wanted.clock not in ("", *clocks):
        raise Problem("bad_request", _("A search for this game offers no such clock."))
    return wanted._replace(games=list(dict.fromkeys(wanted.games)))


def preset_of(game: Game[Any], key: str) -> Preset:
    return next((preset for preset in game.presets if preset.key == key), game.presets[0])


def clock_of(game: Game[Any], key: str) -> TimeControl:
    """Those who take any clock get the game's usual one."""
    return choices_for([game.name]).clocks.get(key) or usual_clock(game)


def titles(names: Sequence[str]) -> str:
    return ", ".join(gettext(registry.find(name).title) for name in names)


def clock_in_words(clock: TimeControl) -> str:
    if clock.bank_seconds:
        return f"{clock.bank_seconds // 60}+{clock.increment_seconds}"
    if clock.turn_days:
        return days_a_move(clock.turn_days)
    return gettext("%(seconds)s s a turn") % {"seconds": clock.turn_seconds}


def search_in_words(search: Search) -> str:
    """All but the games' names."""
    game, is_one = registry.find(search.games[0]), len(search.games) == 1
    has_one_clock = search.clock or (is_one and not game.has_time_bank)
    words = _preset_in_words(game, search.preset) if is_one else []
    words.append(clock_in_words(clock_of(game, search.clock)) if has_one_clock else _("any clock"))
    words += _size_in_words(game, search.seats)
    return " · ".join(words + [_("ranked only")] * search.ranked_only)


def proposal_in_words(proposal: Proposal) -> str:
    """All but the game's name, and whether it is ranked."""
    game, bots = registry.find(proposal["game"]), proposal["bots"]
    words = [ngettext("with %(n)s bot", "with %(n)s bots", bots) % {"n": bots}] if bots else []
    words += [] if bots or proposal["ranked"] else [_("with a guest")]
    words += _preset_in_words(game, proposal["preset"])
    words.append(clock_in_words(clock_of(game, proposal["clock"])))
    return " · ".join(words + _size_in_words(game, proposal["people"] + bots))


def _preset_in_words(game: Game[Any], key: str) -> list[str]:
    return [gettext(preset_of(game, key).label)] if len(game.presets) > 1 else []


def _size_in_words(game: Game[Any], seats: int) -> list[str]:
    words = ngettext("%(seats)s seat", "%(seats)s seats", seats) % {"seats": seats}
    return [words] if seats and len(game.seat_counts) > 1 else []
