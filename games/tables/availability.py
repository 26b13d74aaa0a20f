"""When a seat may take each action. The action and the frame's `can` both ask here."""

from collections.abc import Callable
from enum import StrEnum

from games.engine.entries import Act
from games.engine.match import Match
from games.engine.texts import N_, Refusal
from games.models import Seat, Status
from games.tables import absence, kept_seats
from games.tables.denials import Denial, refuse
from games.tables.policy import POLICIES
from games.tables.snapshot import Snapshot, remembered


class Action(StrEnum):
    LEAVE = "leave"
    ADD_BOT = "add_bot"
    REMOVE_BOT = "remove_bot"
    INVITE = "invite"
    UNINVITE = "uninvite"
    START = "start"
    SIT = "sit"
    RESIGN = "resign"
    CONCEDE = "concede"
    CLAIM = "claim"
    REPLACE = "replace"
    ABORT = "abort"
    HINT = "hint"
    UNDO = "undo"
    DRAW = "draw"
    ACCEPT = "accept"
    DECLINE = "decline"
    RETURN = "return"
    RUSH = "rush"
    READY = "ready"
    PACE = "pace"
    REMATCH = "rematch"
    RESTART = "restart"


NEEDLESS = Denial("stale", N_("The table has changed since. Look again."))
"""Asking for what is already so, or no longer matters, does nothing and is no error."""
BEGUN = Denial("stale", N_("The game has already begun."))
NOT_PLAYING = Denial("stale", N_("You are not playing this game now."))
OFFERED = Denial("stale", N_("You have already offered that in this position."))
ALL_KEPT = Denial("table_full", N_("The free seats are kept for invited players."))
NO_TEAMS = Denial("forbidden", N_("Seats are chosen only in a game by teams."))
NOBODY_MISSING = Denial("stale", N_("Nobody has kept the table waiting for a minute."))


def allowed(snapshot: Snapshot, seat: Seat) -> list[Action]:
    if snapshot.table.started_at is None:
        checks = _BEFORE_THE_GAME
    else:
        checks = _ONCE_BEGUN if _is_playing(snapshot, seat) else _ONCE_OUT
    return [action for action, check in checks.items() if check(snapshot, seat) is None]


def require(action: Action, snapshot: Snapshot, seat: Seat) -> bool:
    """Raise the reason if the action is refused; False if there is just nothing to do."""
    if action in _ONLY_IN_PLAY and not _is_playing(snapshot, seat):
        denial: Denial | None = _ONLY_IN_PLAY[action]
    else:
        denial = _CHECKS[action](snapshot, seat)
    if denial is NEEDLESS:
        return False
    refuse(denial)
    return True


def missing_rivals(snapshot: Snapshot, seat: Seat) -> list[Seat]:
    return [other for other in absence.missing(snapshot) if other.index != seat.index]


def _leave(snapshot: Snapshot, seat: Seat) -> Denial | None:
    return None if snapshot.table.status == Status.WAITING else BEGUN


def _as_host(snapshot: Snapshot, seat: Seat) -> Denial | None:
    if denial := _leave(snapshot, seat):
        return denial
    is_host = snapshot.table.creator_id == seat.user_id
    return None if is_host else Denial("forbidden", N_("Only the host of the table may do that."))


def _as_host_of_bots(snapshot: Snapshot, seat: Seat) -> Denial | None:
    if denial := _leave(snapshot, seat):
        return denial
    if not snapshot.policy.host_seats_bots or _as_host(snapshot, seat):
        return Denial("forbidden", N_("Only the host of an unranked table may seat a bot."))
    return None


def _spare_seat(snapshot: Snapshot) -> Denial | None:
    return None if kept_seats.spare(snapshot) > 0 else ALL_KEPT


def _add_bot(snapshot: Snapshot, seat: Seat) -> Denial | None:
    return _as_host_of_bots(snapshot, seat) or _spare_seat(snapshot)


def _remove_bot(snapshot: Snapshot, seat: Seat) -> Denial | None:
    return _as_host_of_bots(snapshot, seat) or _needed(any(other.bot for other in snapshot.seats))


def _invite(snapshot: Snapshot, seat: Seat) -> Denial | None:
    return _as_host(snapshot, seat) or _spare_seat(snapshot)


def _uninvite(snapshot: Snapshot, seat: Seat) -> Denial | None:
    return _as_host(snapshot, seat) or _needed(bool(kept_seats.unanswered(snapshot)))


def _start(snapshot: Snapshot, seat: Seat) -> Denial | None:
    if denial := _as_host(snapshot, seat):
        return denial
    if len(snapshot.seats) not in snapshot.game.seat_counts:
        return Denial("stale", N_("Too few players have come to start the game."))
    try:
        smaller = Match.begin(snapshot.game, len(snapshot.seats), snapshot.table.options)
    except Refusal as refusal:
        return Denial("stale", refusal.message, refusal.details)
    if teams := snapshot.match.teams:
        come = [teams[other.index] for other in snapshot.seats]
        if sorted(come) != sorted(smaller.teams or ()):
            return Denial("stale", N_("The teams must be of one size."))
    return None


def _sit(snapshot: Snapshot, seat: Seat) -> Denial | None:
    return _leave(snapshot, seat) or (None if snapshot.match.teams else NO_TEAMS)


def _is_playing(snapshot: Snapshot, seat: Seat) -> bool:
    return snapshot.playing and not snapshot.has_left(seat)


def _resign(snapshot: Snapshot, seat: Seat) -> Denial | None:
    """Whoever is playing may."""
    return None


def _concede(snapshot: Snapshot, seat: Seat) -> Denial | None:
    if not snapshot.game.is_match(snapshot.match.state):
        return Denial("forbidden", N_("Only in a match can one game be conceded."))
    if snapshot.game.concession(snapshot.match.state, seat.index) is None:
        return Denial("stale", N_("The next game of the match has not begun."))
    return None


def _claim(snapshot: Snapshot, seat: Seat) -> Denial | None:
    rival = snapshot.seats[seat.index - 1]
    if not snapshot.policy.expects_presence or not absence.may_be_claimed(snapshot, rival):
        return Denial(
            "forbidden",
            N_("A win is claimed from a person, in a live game of two whose clocks have started."),
        )
    return None if missing_rivals(snapshot, seat) else NOBODY_MISSING


def _replace(snapshot: Snapshot, seat: Seat) -> Denial | None:
    if not absence.may_be_replaced(snapshot, seat):
        return Denial("forbidden", N_("No bot stands in for a player in this game."))
    return None if missing_rivals(snapshot, seat) else NOBODY_MISSING


def _abort(snapshot: Snapshot, seat: Seat) -> Denial | None:
    if all(other.index == seat.index for other in snapshot.awaited):
        return Denial("forbidden", N_("A game is called off only while it waits for a first move."))
    return None if any(map(snapshot.is_awaited, missing_rivals(snapshot, seat))) else NOBODY_MISSING


def _hint(snapshot: Snapshot, seat: Seat) -> Denial | None:
    if not (snapshot.game.has_hints and snapshot.policy.hints):
        return Denial("forbidden", N_("This game has no hints."))
    if not _is_playing(snapshot, seat) or seat.index not in snapshot.match.due.seats:
        return Denial("stale", N_("It is not your turn."))
    return None


def _undo(snapshot: Snapshot, seat: Seat) -> Denial | None:
    if not (snapshot.game.allows_undo and snapshot.policy.undo):
        return Denial("forbidden", N_("Moves cannot be taken back in this game."))
    in_force = snapshot.table.moves_in_force
    if not in_force or not (any(in_force) if snapshot.table.one_device else in_force[seat.index]):
        return Denial("illegal_move", N_("There is no move to take back."))
    return _not_offered(snapshot, seat, Act.UNDO)


def _draw(snapshot: Snapshot, seat: Seat) -> Denial | None:
    if not snapshot.game.allows_draws or any(other.bot for other in snapshot.seats):
        return Denial("forbidden", N_("A draw cannot be agreed in this game."))
    return _not_offered(snapshot, seat, Act.DRAW)


def _not_offered(snapshot: Snapshot, seat: Seat, kind: Act) -> Denial | None:
    made = any((offer["seat"], offer["kind"]) == (seat.index, kind) for offer in snapshot.offers)
    return OFFERED if made else None


def _accept(snapshot: Snapshot, seat: Seat) -> Denial | None:
    table, offer = snapshot.table, snapshot.offer_for(seat)
    if not offer or offer["declined"] or (offer["seat"] == seat.index and not table.one_device):
        return Denial("stale", N_("That offer no longer stands."))
    return None


def _decline(snapshot: Snapshot, seat: Seat) -> Denial | None:
    """The sender of an offer takes it back the same way."""
    offer = snapshot.offer_for(seat)
    return _needed(bool(offer and not offer["declined"]))


def _return(snapshot: Snapshot, seat: Seat) -> Denial | None:
    return _needed(seat.stand_in)


def _rush(snapshot: Snapshot, seat: Seat) -> Denial | None:
    """Only bots are left to play this round."""
    if snapshot.table.rushed or not snapshot.match.due.seats:
        return NEEDLESS
    return _needed(not _has_people_in_round(snapshot))


@remembered
def _has_people_in_round(snapshot: Snapshot) -> bool:
    state = snapshot.match.state
    return any(snapshot.game.in_round(state, seat.index) for seat in snapshot.peoples_seats)


def _ready(snapshot: Snapshot, seat: Seat) -> Denial | None:
    waits = snapshot.match.due.chance is not None and snapshot.length not in (0, seat.ready_after)
    return _needed(waits)


def _pace(snapshot: Snapshot, seat: Seat) -> Denial | None:
    return _needed(snapshot.table.is_open and not snapshot.has_left(seat))


def _rematch(snapshot: Snapshot, seat: Seat) -> Denial | None:
    table, kind = snapshot.table, snapshot.policy.rematch
    if table.is_open or kind is None or not table.started_at or seat.user is None:
        return Denial("stale", N_("A rematch follows a finished game."))
    rivals = [other.user for other in snapshot.seats if other.user and other != seat]
    if not all(rival.is_active for rival in rivals):
        return Denial("forbidden", N_("A player of this game has deleted their account."))
    if any(user.is_banned for user in (seat.user, *rivals)):
        return Denial("forbidden", N_("A player of this game cannot play now."))
    # The other way round nothing is refused, as a blocked player must not be able to tell.
    if any((seat.user_id, rival.pk) in snapshot.blocks for rival in rivals):
        return Denial("forbidden", N_("You have blocked a player of this game."))
    return POLICIES[kind].deny_sitter(seat.user)


def _restart(snapshot: Snapshot, seat: Seat) -> Denial | None:
    dealt = snapshot.game.solo and snapshot.match.position["draws"]
    if dealt and snapshot.policy.rematch and not (seat.user and seat.user.is_banned):
        return None
    return Denial("forbidden", N_("This deal cannot be played again."))


def _needed(condition: bool) -> Denial | None:
    return None if condition else NEEDLESS


Checks = dict[Action, Callable[[Snapshot, Seat], Denial | None]]
_IN_WAITING_ROOM: Checks = {
    Action.LEAVE: _leave,
    Action.ADD_BOT: _add_bot,
    Action.REMOVE_BOT: _remove_bot,
    Action.INVITE: _invite,
    Action.UNINVITE: _uninvite,
    Action.START: _start,
    Action.SIT: _sit,
}
_ONCE_BEGUN: Checks = {
    Action.RESIGN: _resign,
    Action.CONCEDE: _concede,
    Action.CLAIM: _claim,
    Action.REPLACE: _replace,
    Action.ABORT: _abort,
    Action.HINT: _hint,
    Action.UNDO: _undo,
    Action.DRAW: _draw,
    Action.ACCEPT: _accept,
    Action.DECLINE: _decline,
    Action.RETURN: _return,
    Action.RUSH: _rush,
    Action.READY: _ready,
    Action.PACE: _pace,
    Action.REMATCH: _rematch,
    Action.RESTART: _restart,
}
_ONLY_IN_PLAY = {
    **dict.fromkeys((Action.RESIGN, Action.CONCEDE, Action.CLAIM, Action.REPLACE), NOT_PLAYING),
    **dict.fromkeys((Action.ABORT, Action.UNDO, Action.DRAW, Action.ACCEPT), NOT_PLAYING),
    **dict.fromkeys((Action.DECLINE, Action.RETURN, Action.RUSH, Action.READY), NEEDLESS),
}
"""What a seat that is not playing is told. These actions' checks take it that the seat is."""
_ONCE_OUT = {action: check for action, check in _ONCE_BEGUN.items() if action not in _ONLY_IN_PLAY}
_BEFORE_THE_GAME = _IN_WAITING_ROOM | _ONCE_OUT
_CHECKS = _IN_WAITING_ROOM | _ONCE_BEGUN
