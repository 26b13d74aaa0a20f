"""Made `fc52c8b.sqlite3.gz`. It runs in a checkout of that commit, and not on today's code:

KON_DATA_DIR=FOLDER KON_RATE_LIMITS=off python manage.py shell < make_fc52c8b.py
"""

from random import Random

from django.core.management import call_command
from django.db import connection
from django.test import Client

from accounts.callers import Caller
from accounts.models import Token
from games import counting, outages
from games.actions import acts, daily
from games.actions.create import Clock
from games.actions.move import move
from games.engine import registry
from games.models import site_date
from tests.tables import guest, open_table, people, play_to_the_end, sitters, sitting, tick

call_command("migrate", verbosity=0)
rng, players = Random(1), people(4)


def some_moves(code, count):
    for _ in range(count):
        now = sitting(code)
        due = [now.seats[index] for index in now.match.due.seats]
        if seat := next((seat for seat in due if not seat.bot), None):
            user = seat.user or now.seats[0].user
            move(code, Caller(user), now.table.seq, rng.choice(now.match.legal(seat.index)))
        else:
            tick(code)
    return code


for game in registry.every():
    for preset in [None] if game.solo else game.presets:
        seated = rng.sample(players, game.usual_seats if not game.solo else 1)
        order = {"options": preset.options, "ranked": True} if preset else {}
        ended = some_moves(open_table(seated, game.name, **order), 10)
        if game.name in ("kon", "durak") and preset.key != "standard":
            play_to_the_end(ended)
        for loser in sitters(ended)[1:] or seated:
            if sitting(ended).playing:
                acts.act(ended, loser, "resign")
    some_moves(open_table(seated, game.name, **order), 7)
    if not game.solo:
        some_moves(open_table([guest()], game.name, bots=["easy"]), 5)

undone = some_moves(open_table(players[:2], "chess", clock=Clock(None, 600, 5)), 4)
acts.act(undone, players[0], "undo")
acts.act(undone, players[1], "accept")
acts.act(undone, players[1], "draw")
some_moves(open_table(players[:1], "draughts", seats=2, one_device=True), 3)
open_table(players[:1], seats=3)
program = guest()
Token.issue(program.user)
some_moves(open_table([program, players[0]], "ugolki"), 2)
play_to_the_end(daily.start(players[0], registry.find("kon"), site_date()).code)
reviewed = play_to_the_end(open_table(players[:2])).table.code
while "accuracy" not in Client().post(f"/t/{reviewed}/review/0/").text:
    pass
counting.count_ended_games()
outages.take_pulse()
connection.cursor().execute("PRAGMA journal_mode=DELETE")
connection.cursor().execute("VACUUM")
