"""Whole games with long names in a wide font: no text is ever clipped or covered."""

import json
import os
from random import Random

import httpx
import pytest

from games.engine import registry
from tests.browser.cards import SIDEWAYS
from tests.browser.legibility import illegible
from tests.browser.visitor import DESKTOP, PHONE, SMALL_PHONE

# The seed and the players' entropy are fixed, so that every run plays the same games.
RIG = """
import json
from django.test import Client
from accounts.callers import Caller
from accounts.models import Token, User
from games.actions.create import Order, create
from games.engine.clock import TimeControl
names = ["Константинопольский1", "Константинопольский2", "Жужжащий_Шмель-Мимоз", "Щ" * 20, "Ян"]
tokens, opened = [Token.issue(User.objects.create_user(name)) for name in names], []
for game, seats, options, clock in {tables!r}:
    host, browser = User.objects.create_guest(), Client()
    host.nickname = "Александра Великолепная-Третья"
    host.save()
    browser.force_login(host)
    order = Order(game, seats, options, clock=TimeControl(**clock))
    table = create(Caller(host), order, seed="legible").table
    table.seats.update(entropy="0" * 16)
    opened.append([table.code, browser.cookies["sessionid"].value])
print(json.dumps([tokens, opened]))
"""
SCREENS = (PHONE, SIDEWAYS, DESKTOP, SMALL_PHONE)
MOST_MOVES, MOST_SOLO_MOVES = 150, 30
"""A game that lasts longer ends by resignation."""
# A clock takes room from the name beside it.
TURNS, BANKS = {"turn_seconds": 120}, {"bank_seconds": 1800}
TABLES = [
    ("kon", 6, {"chips": 2, "ante_every": 1}, TURNS),
    ("kon", 2, {"chips": 2, "ante_every": 1}, {}),
    ("durak", 6, {}, TURNS),
    ("durak", 2, {}, {}),
    ("chess", 2, {}, BANKS),
    ("draughts", 2, {}, BANKS),
    ("ugolki", 2, {}, BANKS),
    ("nardy", 2, {"variant": "quick", "points": 3}, BANKS),
    ("klondike", 1, {}, {}),
    ("spider", 1, {}, {}),
    ("sudoku", 1, {}, {}),
]


@pytest.fixture(scope="module")
def rigged(site):
    """The rivals' clients, and each table's code with its host's session."""
    tokens, opened = json.loads(site.python(RIG.format(tables=TABLES)))
    rivals = [
        httpx.Client(base_url=site.url, headers={"Authorization": f"Bearer {token}"})
        for token in tokens
    ]
    yield rivals, opened
    for client in rivals:
        client.close()


class Watched:
    """A table whose first player has a page open, and the faults seen on it."""

    def __init__(self, person, rivals, code, session):
        self.person, self.rivals, self.faults = person, rivals, {}
        self.path = f"/api/v1/tables/{code}"
        person.context.add_cookies([{"name": "sessionid", "value": session, "url": person.url}])
        person.page.goto(f"/t/{code}/")
        person.connected()
        for rival in self.rivals:
            rival.post(f"{self.path}/join").raise_for_status()

    def table(self, seat):
        return self.rivals[seat - 1].get(self.path).json() if seat else self.person.table()

    def post(self, seat, route, **body):
        if seat:
            answer = self.rivals[seat - 1].post(f"{self.path}/{route}", json=body).json()
        else:
            answer = self.person.send(f"{self.path}/{route}", data=body).json()
        # The table makes forced moves by itself, and may get there first.
        assert answer.get("error") in (None, "stale"), answer

    def wait_for_tip(self, seq):
        """It follows its position, so a look at once would see it only by chance."""
        self.person.shows(seq)
        self.person.page.wait_for_selector(".kon:not(.teaching), .kon .hinted")

    def look(self, screens, seq=None):
        self.person.shows(seq or self.table(0)["seq"])
        for size in screens:
            for fault in illegible(self.person, size):
                if fault not in self.faults and (folder := os.environ.get("KON_PICTURES")):
                    self.person.page.screenshot(
                        path=f"{folder}/{self.path[-4:]}-{len(self.faults)}.png"
                    )
                self.faults.setdefault(
                    fault, (self.path[-4:], len(self.faults), size or SMALL_PHONE)
                )


@pytest.mark.parametrize("index", range(len(TABLES)), ids=[f"{t[0]}-{t[1]}" for t in TABLES])
def test_no_text_is_clipped_or_covered(visit, rigged, index):
    (name, seats, *_terms), (rivals, opened) = TABLES[index], rigged
    game, rng = registry.find(name), Random(1)
    watched = Watched(visit(size=SMALL_PHONE), rivals[: seats - 1], *opened[index])
    moves, most = 0, MOST_SOLO_MOVES if game.solo else MOST_MOVES
    while (table := watched.table(0))["status"] == "playing" and moves < most:
        if not table["turn"]:
            if "ready" in table["can"]:
                watched.look(SCREENS)
                for seat in range(seats):
                    watched.post(seat, "actions", action="ready")
            continue
        mover = table["turn"][0]
        seen = table["seq"]
        table = watched.table(mover) if mover else table
        if not table["legal"]:
            continue
        moves += 1
        # Kon's positions differ the most. Of the other games' many like ones, a sixth will do.
        if name == "kon" and mover == 0 and not table["view"]["settled"]:
            watched.wait_for_tip(seen)
        if name == "kon" or moves % 6 == 3:
            watched.look(SCREENS if moves % 60 == 3 else (None,), seen)
        if moves == 9 and game.allows_draws:
            watched.post(1, "actions", action="draw")
            watched.look(SCREENS)
            watched.post(0, "actions", action="decline")
            continue
        level = game.levels[min(mover, 1)] if game.levels else None
        view, legal = table["view"], table["legal"]
        move = game.choose(level, view, legal, rng)
        watched.post(mover, "moves", seq=table["seq"], move="stop" if view.get("settled") else move)
    for seat in reversed(range(seats)):
        if "resign" in watched.table(seat)["can"]:
            watched.post(seat, "actions", action="resign")
    # The button comes last, after the result's own styles and its story.
    watched.person.page.wait_for_selector("#result[open] #share-result")
    watched.look(SCREENS)
    watched.person.page.keyboard.press("Escape")
    watched.look(SCREENS)
    assert moves > 2
    assert not watched.faults, "\n".join(f"{fault} {at}" for fault, at in watched.faults.items())


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        ("height: 0.6em; overflow: hidden", "is sliced through a line"),
        ("width: 2em; overflow: hidden; white-space: nowrap", "is cut short"),
        ("margin-top: -1.2em", "is covered by div.cover"),
    ],
)
def test_the_check_sees_each_kind_of_fault(visit, style, fault):
    person = visit()
    cover = '<div class="cover" style="position: relative; height: 2em; background: red"></div>'
    person.page.set_content(f'{cover}<div style="{style}">Длинная строка</div>')
    assert illegible(person) == [f"«Длинная строка» {fault}"]
