"""The search's frames on the page socket."""

from accounts.callers import Caller
from accounts.models import User
from core.types import Json
from games.tables.denials import refuse
from games.tables.policy import FOR_PEOPLE
from lobby.search import questions, searches, terms


def start(caller: Caller, frame: Json) -> None:
    # A socket's user is as old as the socket, and a bar may have come since.
    caller.user.refresh_from_db(fields=["barred_until"])
    searches.start(caller, terms.parse(frame))


def accept(caller: Caller, frame: Json) -> None:
    questions.answer(_person(caller).pk, frame["call"])


def arrive(caller: Caller, frame: Json) -> None:
    questions.answer(_person(caller).pk, frame["call"], arrived=True)


def take_bots(caller: Caller, frame: Json) -> None:
    searches.take_bots(_person(caller))


def decline(caller: Caller, frame: Json) -> None:
    searches.decline(caller.user)


def stop(caller: Caller, frame: Json) -> None:
    searches.stop(caller.user)


def _person(caller: Caller) -> User:
    refuse(FOR_PEOPLE if caller.by_token else None)
    return caller.user
