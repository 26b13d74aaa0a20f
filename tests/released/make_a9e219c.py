"""Made `a9e219c.zip` and `a9e219c.device.json`. It runs in a checkout of that commit:

KON_DATA_DIR=FOLDER KON_RATE_LIMITS=off python manage.py shell < make_a9e219c.py

The folder holds only a `secret-key` that was made up for the purpose.
"""

import json
from datetime import timedelta
from pathlib import Path
from random import Random

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib.auth.models import Group, Permission
from django.core.mail import send_mail
from django.core.management import call_command
from django.db import connection
from django.utils import timezone
from django_tasks_db.models import DBTaskResult
from playwright.sync_api import sync_playwright

from accounts.callers import Caller
from accounts.models import User
from background.queue import run_due
from games.actions import acts, chat
from games.actions.create import Order, create
from games.actions.move import move
from games.analysis import reviews, subjects
from games.engine import registry
from games.engine.clock import TimeControl
from games.jobs import ended_games
from games.tables import outages
from ladder import queue
from lobby import summons
from lobby.models import OpenDoor
from moderation import sanctions
from moderation.models import Sanction
from notifications.models import Device, Preferences
from owner.models import Announcement
from tests import tables
from tests.browser import device
from tests.browser.patience import expect_moves, tap_stock
from tests.browser.visitor import Visitor
from tests.harness import chromium
from tests.harness.site import Site
from tests.tournaments.evening import Evening

folder, rng = Path(settings.DATA_DIR), Random(1)
call_command("migrate", verbosity=0)

# The device: one game that the server knows in part, and two that it has never heard of.
with Site(folder) as site, sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=chromium.find(), args=chromium.FLAGS)
    traveller = Visitor(browser, site.url).sign_up("Путник")
    page = traveller.page
    page.goto("/offline/")
    device.start(traveller, "klondike")
    tap_stock(traveller)
    device.until(traveller, lambda: (page.evaluate(device.HELD)["stored"] or {}).get("entries"), 1)
    traveller.context.route("**/api/**", lambda route: route.abort())
    tap_stock(traveller)
    expect_moves(traveller, 2)
    for cells in (slice(None), slice(3)):
        page.goto("/offline/")
        device.start(traveller, "sudoku")
        device.solve_sudoku(traveller, cells)
        page.wait_for_timeout(1000)
    left = {
        "cookies": {cookie["name"]: cookie["value"] for cookie in traveller.context.cookies()},
        "localStorage": page.evaluate("({ ...localStorage })"),
    }
Path("a9e219c.device.json").write_text(json.dumps(left, ensure_ascii=False, indent=1) + "\n")


def some_moves(code, count):
    for _ in range(count):
        now = tables.sitting(code)
        if seat := next((seat for seat in now.due_seats if not seat.bot), None):
            move(code, Caller(seat.user), now.table.seq, rng.choice(now.match.legal(seat.index)))
        else:
            tables.tick(code)
    return code


# A tournament in its second round of three.
evening = Evening(4)
evening.play_round()
evening.start()
for code in evening.tables():
    some_moves(code, 3)
anna, boris, vera, gleb = evening.players
dasha, egor, zhanna, zoya = map(tables.person, ("Даша", "Егор", "Жанна", "Зоя"))

# Every game, ended and going on.
for game in registry.every():
    seated = [dasha] if game.solo else [dasha, egor]
    order = {} if game.solo else {"options": game.presets[0].options, "ranked": True}
    ended = some_moves(tables.open_table(seated, game.name, **order), 8)
    acts.act(ended, dasha, "resign")
    some_moves(tables.open_table(seated, game.name, **order | {"ranked": False}), 5)
ended_games.count_ended_games()

# One review that is ready, and one that waits in the queue.
for waits in (False, True):
    reviewed = tables.play_to_the_end(tables.open_table([zhanna, zoya])).table
    reviews.ask_for(subjects.of_table(reviewed), "maker")
    if not waits:
        run_due()

# A slow game, whose player to move is owed a push and a letter.
EmailAddress.objects.create(user=zoya.user, email="zoya@example.com", verified=True, primary=True)
Preferences.objects.create(user=zoya.user, mail=True, origin="http://localhost")
Device.objects.create(user=zoya.user, endpoint="http://127.0.0.1/unused", language="ru")
slow = tables.open_table([zhanna, zoya], "chess", clock=TimeControl(turn_days=3))
some_moves(slow, 3 if tables.sitters(slow)[1] == zoya else 2)
chat.say(slow, zhanna, None, "До завтра")
send_mail("Queued before the upgrade", "Hello", None, ["somebody@example.com"])

create(anna, Order("nardy", 2, invite=["Жанна"]))
create(boris, Order("draughts", 2, clock=TimeControl(turn_days=1), invite=["Жанна"]))
summons.ask(egor.user, "nardy")
OpenDoor.objects.create(user=egor.user)

keeper = tables.person("Смотритель").user
keeper.groups.add(Group.objects.get())
keeper.user_permissions.add(*Permission.objects.filter(content_type__app_label="owner"))
Announcement.objects.create(text="Вечером турнир", ends_at=timezone.now() + timedelta(days=1))
mute = {"measure": "mute", "reason": "Грубость", "until": timezone.now() + timedelta(days=1)}
sanctions.impose(Sanction(target=gleb.user, moderator=keeper, **mute))

for name, game in (("Искатель", "ugolki"), ("Искательница", "draughts")):
    game = registry.find(game)
    queue.enter(tables.person(name), game, game.presets[0])
outages.take_pulse()

# Nothing of the machine that made it is kept.
DBTaskResult.objects.exclude(finished_at=None).delete()
User.objects.exclude(username="Путник").update(password="!")
(folder / "push-key").unlink(missing_ok=True)
connection.cursor().execute("VACUUM")
call_command("backup", "a9e219c.zip")
