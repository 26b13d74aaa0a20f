"""Players and tables for tests that need no server."""

import threading
from random import Random

from django.db import connection
from django.test import Client

from accounts.callers import Caller
from accounts.models import Pace, Token, User
from accounts.problems import Problem
from games import counting
from games.actions import acts, advance, seating
from games.actions.create import Clock, Order, create
from games.actions.move import move
from games.sitting import Sitting, find_table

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
        order["clock"] = Clock(order.pop("turn_seconds"))
    seats = order.pop("seats", len(players) + len(bots))
    code = create(players[0], Order(game, seats, options, bots, **order), seed=seed).table.code
    for other in players[1:]:
        seating.join(code, other)
    return code


def sitting(code):
    return Sitting.read(code)


def sitters(code):
    return [Caller(seat.user) for seat in sitting(code).seats]


def play(code, *moves):
    """Make each move for whoever is due."""
    for text in moves:
        now = sitting(code)
        seat = now.seats[0 if now.table.one_device else now.match.due.seats[0]]
        move(code, Caller(seat.user), now.table.seq, text)


def tick(code):
    """What the scheduler does when a table's time has come."""
    if job := advance.advance(code):
        advance.finish(job, job.work(*job.arguments))


def play_to_the_end(code, seed=0, each=None):
    rng = Random(seed)
    while (now := sitting(code)).playing:
        if each:
            each(now)
        due = [now.seats[index] for index in now.match.due.seats]
        if seat := next((seat for seat in due if not now.run_by_bot(seat)), None):
            move(code, Caller(seat.user), now.table.seq, rng.choice(now.match.legal(seat.index)))
        else:
            tick(code)
            assert sitting(code).table.seq > now.table.seq, "the table is stuck"
    counting.count_ended_games()
    return sitting(code)


def ranked_game(winner, *losers, count=True):
    """A ranked game of Kon that the losers resign, the first of them earliest."""
    code = open_table([winner, *losers], ranked=True)
    play(code, *["stop"] * (1 + len(losers)))
    for loser in losers:
        acts.act(code, loser, "resign")
    if count:
        counting.count_ended_games()
    return code


def log_of(code):
    return list(find_table(code).moves.order_by("index").values_list("entry", flat=True))


def at_once(*works):
    """Run each in a thread of its own, and return its result or the code of its `Problem`."""
    start, results = threading.Barrier(len(works)), [None] * len(works)

    def run(index, work):
        start.wait()
        try:
            results[index] = work()
        except Problem as problem:
            results[index] = problem.code
        finally:
            connection.close()

    threads = [threading.Thread(target=run, args=pair) for pair in enumerate(works)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    return results
