"""The table as one viewer may see it: the contract's table object."""

from games import history, timing
from games.engine import chance
from games.engine.game import Json
from games.models import Kind, Move, Seat, Status
from games.sitting import Sitting


def shared(sitting: Sitting) -> Json:
    """What everybody sees. Times are seconds from now, as a device's clock may be wrong."""
    table, match = sitting.table, sitting.match
    return {
        "id": table.code,
        "game": table.game,
        "options": table.options,
        "kind": table.kind,
        "status": table.status,
        "seq": table.seq,
        "seats": table.seat_count,
        "players": [_player(sitting, seat) for seat in sitting.seats],
        "turn": list(match.due.seats) if sitting.playing else [],
        "places": match.due.places,
        "ending": match.position["ending"],
        "leavers": match.position["leavers"],
        "length": sitting.length,
        "turn_seconds": table.turn_seconds,
        "clock": _clock(sitting),
        "next_deal": _next_deal(sitting),
        "sealed": table.is_sealed,
        "paused": table.paused,
        "offer": table.offer,
        "one_device": table.one_device,
        "rematch": table.rematch.code if table.rematch else None,
        "elapsed": ((table.ended_at or sitting.now) - table.started_at).total_seconds()
        if table.started_at
        else 0,
        "picked": timing.is_picked(sitting),
        "commitment": chance.commitment(table.seed),
    }


def personal(sitting: Sitting, own: Seat | None, moves: list[Move]) -> Json:
    """What only this seat, or a spectator, sees, with the events of the given entries."""
    seat = sitting.acting_seat(own) if own else None
    index = seat.index if seat else None
    active = seat is not None and sitting.playing and not sitting.has_left(seat)
    return {
        "seat": index,
        "view": sitting.match.view(index),
        "legal": sitting.match.legal(index) if active else [],
        "events": history.events_of(moves, index),
        "can": _abilities(sitting, seat) if seat else [],
        "pace": own.pace if own else None,
    }


def for_seat(sitting: Sitting, own: Seat | None, moves: list[Move], origin: str) -> Json:
    url = origin + sitting.table.get_absolute_url()
    return {"url": url} | shared(sitting) | personal(sitting, own, moves)


def hints_allowed(sitting: Sitting) -> bool:
    return sitting.game.has_hints and sitting.table.kind not in (Kind.RANKED, Kind.DAILY)


def _abilities(sitting: Sitting, seat: Seat) -> list[str]:
    """The actions that are worth offering; each checks for itself when it is asked for."""
    table, game = sitting.table, sitting.game
    if table.status == Status.WAITING:
        return ["leave", "add_bot"] if sitting.may_seat_bots(seat) else ["leave"]
    restarts = game.solo and table.day is None and sitting.length > 0
    if not sitting.playing:
        possible = {
            "rematch": table.day is None and table.started_at is not None,
            "restart": restarts,
        }
    elif sitting.has_left(seat):
        possible = {}
    else:
        possible = {
            "resign": True,
            "restart": restarts,
            "hint": hints_allowed(sitting),
            "undo": game.allows_undo
            and not table.is_ranked
            and bool(sitting.match.position["last_move"]),
            "draw": game.allows_draws and not any(other.bot for other in sitting.seats),
            "return": seat.stand_in,
            "rush": not table.rushed and timing.may_rush(sitting),
            "ready": _next_deal(sitting) is not None and seat.ready_after != sitting.length,
        }
    return [action for action, offered in possible.items() if offered]


def _player(sitting: Sitting, seat: Seat) -> Json:
    user = seat.user
    return {
        "seat": seat.index,
        "name": seat.name,
        "bot": seat.bot or None,
        "guest": bool(user and user.is_guest),
        "profile": bool(user and user.has_profile),
        "online": not user or sitting.is_present(seat),
        "stand_in": seat.stand_in,
        "left": sitting.has_left(seat),
        "wins": seat.wins,
    }


def _clock(sitting: Sitting) -> Json | None:
    table = sitting.table
    if table.turn_started is None or (table.turn_seconds is None and table.bank_seconds is None):
        return None
    gone = (sitting.now - table.turn_started).total_seconds()
    due = sitting.match.due.seats if sitting.playing else ()
    running = [i for i in due if timing.allowance(sitting, sitting.seats[i]) is not None]
    if table.bank_seconds is not None and not timing.banks_run(sitting):
        running = []
    left = []
    for seat in sitting.seats:
        whole = seat.bank if seat.bank is not None else table.turn_seconds
        if whole is not None and seat.index in running:
            whole = max(0.0, whole - max(gone, 0))
        left.append(None if whole is None else round(whole, 1))
    return {"running": running, "left": left, "bank": table.bank_seconds is not None}


def _next_deal(sitting: Sitting) -> float | None:
    if not sitting.playing or sitting.match.due.chance is None or not sitting.length:
        return None
    step = timing.next_step(sitting)
    return round(max(0.0, (step.at - sitting.now).total_seconds()), 1) if step else None
