"""Players and tables for tests that need no server."""

import threading
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from django.db import connection
from django.test import Client

from accounts.callers import Caller
from accounts.models import Pace, Token, User
from core.problems import Problem
from games.actions import acts, advance, seating
from games.actions.create import Order, create
from games.actions.move import move
from games.engine.cards import DECK_36
from games.engine.clock import TimeControl
from games.jobs import ended_games
from games.models import Seat
from games.tables import frames
from games.tables.snapshot import Snapshot, find_table

PASSWORD = "три-туза-и-валет"
QUICK = {"chips": 4, "ante_every": 2}


def person(name, **fields):
    return Caller(
        User.objects.create_user(name, password=PASSWORD, **{"pace": Pace.INSTANT} | fields)
    )


def people(count):
    return [person(name) for name in ("Анна", "Борис", "Вера", "Глеб", "Даша", "Егор")[:count]]


def guest():
    return Caller(User.objects.create_guest(pace=Pace.INSTANT))


def browser_of(caller, language="en"):
    client = Client(headers={"accept-language": language})
    client.force_login(caller.user)
    return client


def program_of(caller):
    token = Token.issue(caller.user)
    return Client(headers={"authorization": f"Bearer {token}", "accept-language": "en"})


def post(client, path, **body):
    return client.post(f"/api/v1{path}", body, content_type="application/json")


def open_table(players, game="kon", bots=(), options=None, seed="fixed", **order):
    """A full table and its code. Ranked seats are drawn, so find them with `sitters`."""
    if options is None:
        options = QUICK if game == "kon" else {}
    if "turn_seconds" in order:
        order["clock"] = TimeControl(order.pop("turn_seconds"))
    seats = order.pop("seats", len(players) + len(bots))
    code = create(players[0], Order(game, seats, options, bots, **order), seed=seed).table.code
    for other in players[1:]:
        seating.join(code, other)
    return code


def sitting(code):
    return Snapshot.read(code)


def sitters(code):
    return [Caller(seat.user) for seat in sitting(code).seats]


def play(code, *moves):
    """Make each move for whoever is due."""
    for text in moves:
        now = sitting(code)
        seat = now.owner_of(now.due_seats[0])
        move(code, Caller(seat.user), now.table.seq, text)


def tick(code):
    """What the scheduler does when a table's time has come."""
    if job := advance.advance(code):
        advance.Answer(job, job.work(*job.arguments)).alone()


def play_to_the_end(code, seed=0, each=None):
    rng = Random(seed)
    while (now := sitting(code)).playing:
        if each:
            each(now)
        due = [now.seats[index] for index in now.match.due.seats]
        if seat := next((seat for seat in due if not now.run_by_bot(seat)), None):
            player = Caller(now.owner_of(seat).user)
            move(code, player, now.table.seq, rng.choice(now.match.legal(seat.index)))
        else:
            tick(code)
            assert sitting(code).table.seq > now.table.seq, "the table is stuck"
    ended_games.count_ended_games()
    return sitting(code)


def ranked_game(winner, *losers, count=True):
    """A ranked game of Kon that the losers resign, the first of them earliest."""
    code = open_table([winner, *losers], ranked=True)
    play(code, *["stop"] * (1 + len(losers)))
    for loser in losers:
        acts.act(code, loser, "resign")
    if count:
        ended_games.count_ended_games()
    return code


def log_of(code):
    return list(find_table(code).moves.order_by("index").values_list("entry", flat=True))


def kinds(code):
    return [entry["table"] for entry in log_of(code) if "table" in entry]


def pass_time(clock, code, seconds, present=()):
    """The scheduler wakes after so long, during which these players kept the table open."""
    clock.wait(seconds)
    Seat.objects.filter(user__in=[player.user for player in present]).update(seen_at=clock.now)
    tick(code)


def frame(code, viewer=None):
    now = sitting(code)
    return frames.frame_for(now, now.own_seat(viewer and viewer.user), [], "")


def refusal(code, caller, action, value=""):
    with pytest.raises(Problem) as refused:
        acts.act(code, caller, action, value)
    return refused.value.code


def at_once(*works):
    """Run each in a thread of its own, and return its result or the code of its `Problem`."""
    start = threading.Barrier(len(works))

    def run(work):
        start.wait()
        try:
            return work()
        except Problem as problem:
            return problem.code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(works)) as threads:
        return list(threads.map(run, works))


def durak_with(*hands, **options):
    """Spades are trumps, and the first hand holds the six of them."""
    dealt = [card for hand in hands for card in hand.split()]
    rest = sorted(set(DECK_36) - set(dealt) - {"AS"})
    players = people(len(hands))
    deal = " ".join([*dealt, *rest, "AS"])
    code = create(players[0], Order("durak", len(hands), options), repeated_deal=deal).table.code
    for other in players[1:]:
        seating.join(code, other)
    return code, players
