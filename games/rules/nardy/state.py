"""The state of a match of nardy, and how rolls and turns change it."""

from typing import TypedDict

from games.engine.events import Event
from games.engine.options import Options
from games.rules.nardy import steps
from games.rules.nardy.position import CHECKERS, OFF, Position, opening_side
from games.rules.nardy.turn import Made, Turn, described, turn_for

MARS_POINTS = 2


class Result(TypedDict):
    """How a game ended: `borne_off`, `mars` or `conceded`."""

    winner: int
    reason: str
    points: int


class NardyState(TypedDict):
    options: Options
    round: int
    score: list[int]
    results: list[Result]
    """One for each finished game of the match."""
    checkers: list[list[int]]
    opening: list[int]
    """The latest roll for the first move, by seat."""
    turn: int | None
    """None until the first move is decided, and after the game's last."""
    dice: list[int]
    """Empty while a roll is due."""
    moves: list[str]
    """This game's turns, as `62: 24/18 13/11`."""
    last: Event | None


def start(options: Options) -> NardyState:
    return NardyState(
        options=options,
        round=1,
        score=[0, 0],
        results=[],
        checkers=[opening_side(options["variant"]) for _ in (0, 1)],
        opening=[],
        turn=None,
        dice=[],
        moves=[],
        last=None,
    )


def result(state: NardyState) -> Result | None:
    """Of the game on the board."""
    return state["results"][-1] if len(state["results"]) == state["round"] else None


def match_is_over(state: NardyState) -> bool:
    return bool(max(state["score"]) >= state["options"]["points"])


def position_of(state: NardyState, seat: int) -> Position:
    own, rival = state["checkers"][seat], state["checkers"][1 - seat]
    return Position(state["options"]["variant"], tuple(own), tuple(rival))


def turn_of(state: NardyState, seat: int) -> Turn:
    return turn_for(position_of(state, seat), tuple(state["dice"]), len(state["moves"]) < 2)


def roll(state: NardyState, dice: list[int]) -> list[Event]:
    if state["turn"] is not None:
        state["dice"] = dice
        return [{"type": "roll", "seat": state["turn"], "dice": dice}]
    events = [_next_game(state)] if result(state) else []
    state["opening"] = dice
    if dice[0] != dice[1]:
        state["turn"] = dice.index(max(dice))
        state["dice"] = list(dice) if state["options"]["variant"] == "short" else []
    return [*events, {"type": "opening", "dice": dice, "starter": state["turn"]}]


def _next_game(state: NardyState) -> Event:
    state["round"] += 1
    state["checkers"] = start(state["options"])["checkers"]
    state["moves"], state["last"] = [], None
    return {"type": "game", "round": state["round"]}


def advance(state: NardyState, seat: int, made: Made) -> list[Event]:
    position, told, words = position_of(state, seat), [], []
    for step in made:
        told.append(described(position, step))
        words.append(str(step) + "*" * steps.hits(position, step))
        position = steps.after(position, step)
    notation = f"{max(state['dice'])}{min(state['dice'])}: {' '.join(words)}".rstrip()
    event: Event = {
        "type": "move" if made else "pass",
        "seat": seat,
        "dice": state["dice"],
        "steps": told,
        "notation": notation,
    }
    state["checkers"][seat], state["checkers"][1 - seat] = list(position.own), list(position.rival)
    state["moves"].append(notation)
    state["turn"], state["dice"], state["last"] = 1 - seat, [], event
    if position.own[OFF] < CHECKERS:
        return [event]
    return [event, end_game(state, seat, "borne_off" if position.rival[OFF] else "mars")]


def price_of_losing(state: NardyState, seat: int) -> int:
    """It is a mars until the loser has borne a checker off."""
    return 1 if state["checkers"][seat][OFF] else MARS_POINTS


def end_game(state: NardyState, winner: int, reason: str) -> Event:
    won = Result(winner=winner, reason=reason, points=price_of_losing(state, 1 - winner))
    state["results"].append(won)
    state["score"][winner] += won["points"]
    state["turn"], state["dice"] = None, []
    return {"type": "end", **won, "match_over": match_is_over(state)}
