"""A tournament's standings and tables, laid out so that each page gets only what it shows."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar
from urllib.parse import parse_qsl

from core.types import Json
from games.models import OPEN
from tournaments.results import Results
from tournaments.scoring import Line, in_points

T = TypeVar("T")
LEADERS = 15
TOP_TABLES = 8
MOST_ON_A_STEP = 3
MOST_ON_A_WALL = 40


class View(NamedTuple):
    """What a page has opened. It is written as a query, such as `players=all&round=2`."""

    all_players: bool = False
    all_games: bool = False
    round: int = 0
    """0 follows the latest."""
    wall: int | None = None
    """How many pages a big screen has turned."""

    @classmethod
    def of(cls, query: str) -> "View":
        asked = dict(parse_qsl(query))
        numbers = {name: int(value) for name, value in asked.items() if value.isdecimal()}
        whole = (asked.get("players") == "all", asked.get("games") == "all")
        return cls(*whole, numbers.get("round", 0), numbers.get("wall"))


class Game(NamedTuple):
    number: int
    table: str | None
    status: str
    sitters: list[int]
    """By seat, their lines in the standings."""
    points: list[float]


class Round(NamedTuple):
    games: list[Game]
    game_of: dict[int, int]
    """By a player's line in the standings, the index of their game."""
    going: int


NO_ROUND = Round([], {}, 0)


@dataclass(frozen=True)
class Board:
    """`static/js/tournaments/facts.js` describes the fields that pages get."""

    players: list[Json]
    line_of_user: dict[int, int]
    rounds: dict[int, Round]
    is_scored: bool
    podium: list[Json]

    def excerpt(self, head: Json, view: View, user_id: int | None) -> Json:
        """It runs on the event loop for every page, and walks nothing that it does not show."""
        own = self.line_of_user.get(user_id or 0)
        chosen = view.round if 0 < view.round < head["round"] else head["round"]
        latest, shown = (self.rounds.get(number, NO_ROUND) for number in (head["round"], chosen))
        players, games, wall = self.players, shown.games, None
        if view.wall is not None:
            wall = wall_of(len(players), view.wall)
            size = wall["columns"] * wall["rows"]
            players, games, own = players[wall["page"] * size : (wall["page"] + 1) * size], [], None
        elif not view.all_players:
            players = shortened(players, LEADERS, own)
        if not view.all_games:
            games = shortened(games, TOP_TABLES, None if own is None else shown.game_of.get(own))
        own_game = latest.game_of.get(own) if head["in_round"] and own is not None else None
        return head | {
            "player_count": len(self.players),
            "is_scored": self.is_scored,
            "going": latest.going,
            "podium": self.podium if head["status"] == "finished" else [],
            "players": players,
            "wall": wall,
            "shown_round": chosen,
            "game_count": len(shown.games),
            "games": [self._told(game) for game in games],
            "me": None if own is None else self.players[own],
            "own_game": None if own_game is None else self._told(latest.games[own_game]),
        }

    def _told(self, game: Game) -> Json:
        return game._asdict() | {"sitters": [_named(self.players[at]) for at in game.sitters]}


def lay_out(found: Results) -> Board:
    players, line_of_user = [], {}
    for at, (line, ties) in enumerate(zip(found.lines, deciding_ties(found.lines), strict=True)):
        entrant = found.entrants[line.player]
        line_of_user[entrant.user_id] = at
        players.append(
            {
                "id": entrant.pk,
                "name": entrant.user.name,
                "face": entrant.user.face,
                "profile": entrant.user.has_profile,
                "state": entrant.state,
                "place": line.place,
                "points": line.points,
                "ties": ties,
                "rounds": [],
                "at_table": None,
            }
        )
    line_of = {line.player: at for at, line in enumerate(found.lines)}
    games, is_scored = defaultdict(list), False
    for meeting in found.meetings:
        outcome = meeting.outcome
        points = [in_points(score) for score in outcome.scores or ()]
        sitters = [line_of[player] for player in outcome.players]
        game = Game(meeting.number, meeting.table, meeting.status, sitters, points)
        games[outcome.round].append(game)
        is_scored = is_scored or bool(points)
        for seat, at in enumerate(sitters):
            _mark(players[at], outcome.round, game, seat)
    rounds = {number: _round(of_round) for number, of_round in games.items()}
    return Board(players, line_of_user, rounds, is_scored, podium(players))


def _mark(player: Json, number: int, game: Game, seat: int) -> None:
    marks = player["rounds"]
    marks += [None] * (number - len(marks))
    if game.points:
        marks[number - 1] = game.points[seat]
    elif game.status in OPEN:
        marks[number - 1], player["at_table"] = "going", game.number


def _round(games: list[Game]) -> Round:
    # In a long list the tables that can be watched come first.
    if len(games) > 2 * TOP_TABLES:
        games.sort(key=lambda game: game.status not in OPEN)
    game_of = {at: index for index, game in enumerate(games) for at in game.sitters}
    return Round(games, game_of, sum(game.status in OPEN for game in games))


def _named(player: Json) -> Json:
    return {"id": player["id"], "name": player["name"], "face": player["face"]}


def deciding_ties(lines: Sequence[Line]) -> list[list[float]]:
    """For each, the tie-breaks that it takes to explain their place among the same points."""
    places: defaultdict[tuple[float, ...], set[int]] = defaultdict(set)
    merits = [(line.points, *line.tie_breaks) for line in lines]
    for line, merit in zip(lines, merits, strict=True):
        places[merit[:1]].add(line.place)
        places[merit[:2]].add(line.place)
    return [[merit[n] for n in (1, 2) if len(places[merit[:n]]) > 1] for merit in merits]


def podium(players: Sequence[Json]) -> list[Json]:
    """No more than three steps, and nobody without a point."""
    steps = [[p for p in players if p["place"] == place and p["points"]] for place in (1, 2, 3)]
    return [
        {
            "place": step[0]["place"],
            "points": step[0]["points"],
            "winners": [_named(player) for player in step[:MOST_ON_A_STEP]],
            "more": len(step[MOST_ON_A_STEP:]),
        }
        for step in steps
        if step
    ]


def shortened(items: list[T], most: int, own: int | None) -> list[T]:
    """Of a long list: the leaders, and the viewer between their neighbours."""
    if len(items) <= most + 5:
        return items
    return items[:most] + ([] if own is None else items[max(most, own - 1) : own + 2])


def wall_of(count: int, turned: int) -> dict[str, int]:
    """How a big screen lays a field out: the fewer the players, the larger their lines."""
    columns, pages = 1 if count <= 16 else 2, max(1, math.ceil(count / MOST_ON_A_WALL))
    rows = max(10, math.ceil(count / pages / columns))
    return {"columns": columns, "rows": rows, "pages": pages, "page": turned % pages}
