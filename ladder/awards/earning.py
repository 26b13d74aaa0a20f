"""What one game earns a player, and how it adds to their progress."""

from collections.abc import Iterator
from typing import NamedTuple

import orjson

from games.engine.entries import Act
from games.models import Kind
from ladder.awards.catalogue import AWARDS, Measure
from ladder.facts import Facts
from ladder.streaks import day_of

TOURNAMENTS = {Kind.TOURNAMENT, Kind.RANKED_TOURNAMENT}
EARNING_KINDS = {Kind.CASUAL, Kind.RANKED, Kind.RATED, Kind.DAILY, *TOURNAMENTS}
"""At any other kind of table the cards may be known, or the server may not have been the judge."""
LEAST_MOVES = 10
"""A game that is given up was a contest if everybody had made so many."""
FEATS_OF_LUCK = {"ochko", "golden", "doubles"}
ACE_RATING = 1600
COUNTED = [award for award in AWARDS.values() if award.measure]
GOALS = {kind: max(each.goal for each in COUNTED if each.measure == kind) for kind in Measure}
COMPUTER = 0
"""Stands for a bot among the ids of rivals."""


class ProgressRow(NamedTuple):
    """Rivals are kept from ranked games alone, where no guest sits who might change their id."""

    games: int = 0
    tried: list[str] = []
    days: list[int] = []
    """The latest days of play, as ordinals."""
    run: list[int] = []
    """The rivals beaten since the last game for a rating that was not won."""
    beaten: list[int] = []

    def measures(self, day: int) -> dict[Measure, int]:
        return {
            Measure.GAMES: self.games,
            Measure.KINDS_OF_GAME: len(self.tried),
            Measure.DAYS_IN_A_ROW: self._days_around(day),
            Measure.WINS_IN_A_ROW: len(self.run),
            Measure.RIVALS_BEATEN: len(self.beaten),
        }

    def _days_around(self, day: int) -> int:
        """Games are not always counted in the order of their days, so it looks both ways."""
        if day not in self.days:
            return 0
        first = last = day
        while first - 1 in self.days:
            first -= 1
        while last + 1 in self.days:
            last += 1
        return last - first + 1


def earn(
    game: Facts, seat: int, won: bool, rating: int | None, before: ProgressRow
) -> tuple[ProgressRow, list[str]]:
    """The player's progress after the game, and the awards whose terms it meets.

    `rating` is their settled rating on the people's ladder of this game, if it was ranked.
    """
    if game.annulled or game.kind not in EARNING_KINDS or seat in game.erased:
        return before, []
    keys = list(_firsts(game, seat, won))
    if seat in game.programs:
        return before, keys
    progress = _after_rated(game, seat, won, before) if game.ladder or game.computer else before
    if not _was_contest(game):
        return progress, keys
    day = day_of(game.started_at, game.ended_at).toordinal()
    progress = _after_contest(game, day, progress)
    reached = progress.measures(day)
    keys += (each.key for each in COUNTED if each.measure and reached[each.measure] >= each.goal)
    keys += _solitaire_feats(game) if game.variant else _feats(game, seat)
    if won and game.computer and {"hard", "expert"} & _levels(game):
        keys.append("machine")
    if (rating or 0) >= ACE_RATING and "rivals-5" in keys:
        keys.append("ace")
    return progress, keys


def _was_played_out(game: Facts) -> bool:
    """A table also closes when its people are out of the game and only bots are left."""
    ending = game.result.get("ending")
    return ending is None or (ending == Act.CLOSE and not game.result["leavers"])


def _was_contest(game: Facts) -> bool:
    result = game.result
    return bool(result["places"]) and (_was_played_out(game) or min(result["moves"]) >= LEAST_MOVES)


def _levels(game: Facts) -> set[str]:
    return {bot.partition("+")[0] for bot in game.bots}


def _people_against(game: Facts, seat: int) -> list[int]:
    """Seats whose players made a move at least."""
    return [other for other in game.users if other != seat and game.result["moves"][other]]


def _firsts(game: Facts, seat: int, won: bool) -> Iterator[str]:
    if seat in game.result.get("no_shows", ()):
        return
    yield "first-game"
    if game.result["moves"][seat] and _people_against(game, seat):
        yield "company"
    if _was_contest(game):
        if won:
            yield "first-win"
        if game.kind == Kind.DAILY:
            yield "daily"
        if game.kind in TOURNAMENTS:
            yield "tournament"


def _after_contest(game: Facts, day: int, old: ProgressRow) -> ProgressRow:
    # Only the device knows when it played a game that it timed.
    days = old.days if "seconds" in game.result else sorted({*old.days, day})
    return old._replace(
        games=old.games + 1,
        tried=sorted({*old.tried, game.game}),
        days=days[-GOALS[Measure.DAYS_IN_A_ROW] :],
    )


def _after_rated(game: Facts, seat: int, won: bool, old: ProgressRow) -> ProgressRow:
    if not won:
        return old._replace(run=[])
    if not _was_contest(game):
        return old
    places = game.result["places"]
    rivals = sorted(game.users[other] for other in _people_against(game, seat) if places[other] > 1)
    fresh = [COMPUTER] if _levels(game) - {"easy"} else [r for r in rivals if r not in old.run]
    beaten = old.beaten + [rival for rival in rivals if rival not in old.beaten]
    return old._replace(
        run=(old.run + fresh[:1])[: GOALS[Measure.WINS_IN_A_ROW]],
        beaten=beaten[: GOALS[Measure.RIVALS_BEATEN]],
    )


def _feats(game: Facts, seat: int) -> list[str]:
    leavers, found = game.result["leavers"], game.feats.get(str(seat), [])
    # Anybody may have seen the day's deal from a second account.
    if not found or game.day or seat in leavers or not _was_played_out(game):
        return []
    had_rival = _levels(game) - {"easy"} or set(_people_against(game, seat)) - set(leavers)
    return [key for key in found if had_rival or key in FEATS_OF_LUCK]


def _solitaire_feats(game: Facts) -> Iterator[str]:
    """The server has checked every move of the win. The device's time is not asked."""
    chosen = orjson.loads(game.variant)
    if game.game == "klondike" and not game.day:
        yield "patience"
    if game.game == "spider" and chosen.get("suits") in (2, 4):
        yield "web"
    if game.game == "sudoku" and chosen.get("level") in ("hard", "expert"):
        yield "nine"
