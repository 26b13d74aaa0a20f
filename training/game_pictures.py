"""Photograph each game's board for its landing page: `python -m training.game_pictures [GAME…]`.

It starts a private site, plays the opening of a seeded game there, and saves what the first
player sees, in each language, to `static/img/games/`. It needs Chromium.
"""

import json
import sys
import tempfile
from pathlib import Path
from random import Random
from urllib.parse import urljoin

import httpx
from playwright.sync_api import Browser, sync_playwright

from games.engine import registry
from tests.harness import chromium
from tests.harness.site import ROOT, Site

FOLDER = ROOT / "static/img/games"
SIZE = (1200, 630)
"""What messengers ask of a link's picture. `templates/pages/game.html` states it too."""
ZOOM, QUALITY = 1.25, 62
BAR = 48
"""The height of the table's top bar, which is left out."""
SCENES = {
    "kon": (4, {}, 16),
    "durak": (2, {}, 7),
    "klondike": (1, {}, 30),
    "spider": (1, {"suits": 2}, 24),
    "sudoku": (1, {}, 12),
    "chess": (2, {}, 16),
    "draughts": (2, {}, 8),
    "nardy": (2, {}, 14),
    "ugolki": (2, {}, 16),
}
"""Seats, options, and how many moves are played before the first player's next turn."""
FACES = ["fox", "owl", "bear", "hare"]
NAMES = {"ru": ["Лиса", "Сова", "Медведь", "Заяц"], "en": ["Fox", "Owl", "Bear", "Hare"]}
RIG = """
import json
from django.test import Client
from accounts.callers import Caller
from accounts.models import Token, User
from games.actions.create import Order, create
from games.engine.clock import TimeControl
users = [User.objects.create_guest(avatar=face) for face in {faces!r}]
browser, codes = Client(), {{}}
browser.force_login(users[0])
for game, (seats, options, _moves) in {scenes!r}.items():
    order = Order(game, seats, options, clock=TimeControl())
    table = create(Caller(users[0]), order, seed="picture").table
    table.seats.update(entropy="0" * 16)
    codes[game] = table.code
tokens = [Token.issue(user) for user in users]
print(json.dumps([tokens, browser.cookies["sessionid"].value, codes]))
"""
RENAME = """
from datetime import timedelta
from django.utils import timezone
from accounts.models import User
from games.models import Seat
# Or the rivals would be shown as away.
Seat.objects.update(seen_at=timezone.now() + timedelta(hours=1), dropped=False, missing=False)
for face, name in zip({faces!r}, {names!r}):
    User.objects.filter(avatar=face).update(nickname=name)
"""


def play_opening(name: str, code: str, players: list[httpx.Client]) -> None:
    game, rng, path = registry.find(name), Random(1), f"/api/v1/tables/{code}"
    seats, _options, left = SCENES[name]
    for rival in players[1:seats]:
        rival.post(f"{path}/join", json={"entropy": "0" * 16}).raise_for_status()
    while True:
        for seat, player in enumerate(players[:seats]):
            table = player.get(path).json()
            if table["status"] != "playing":
                raise RuntimeError(f"The game of {name} ended before its picture was taken.")
            # A chance to throw in lapses by itself, so it would not wait for the picture.
            if table["legal"] and left <= 0 and seat == 0 and "pass" not in table["legal"]:
                return
            if table["legal"]:
                move = game.choose(game.usual_level, table["view"], table["legal"], rng)
                made = player.post(f"{path}/moves", json={"seq": table["seq"], "move": move})
                left -= made.is_success


def photograph(browser: Browser, url: str, session: str, language: str, target: Path) -> None:
    width, height = (round(side / ZOOM) for side in SIZE)
    with browser.new_context(
        viewport={"width": width, "height": height + BAR},
        device_scale_factor=ZOOM,
        locale=language,
        reduced_motion="reduce",
        service_workers="block",
        bypass_csp=True,
    ) as context:
        cookies = {"sessionid": session, "lesson": "done"}
        root = urljoin(url, "/")
        context.add_cookies([{"name": n, "value": v, "url": root} for n, v in cookies.items()])
        context.add_init_script("localStorage.setItem('kon-taught', 'yes')")
        page = context.new_page()
        page.goto(url)
        page.add_style_tag(content=".banners { display: none !important; }")
        page.wait_for_selector('[data-turn="mine"]')
        page.wait_for_timeout(1500)
        page.screenshot(
            path=target,
            type="jpeg",
            quality=QUALITY,
            clip={"x": 0, "y": BAR, "width": width, "height": height},
        )
    print(f"{target.relative_to(ROOT)}: {target.stat().st_size // 1000} KB")


def main(names: list[str]) -> None:
    if unknown := set(names) - SCENES.keys():
        sys.exit(f"SCENES has no {', '.join(sorted(unknown))}.")
    scenes = {name: SCENES[name] for name in names or SCENES}
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder)) as site:
        tokens, session, codes = json.loads(site.python(RIG.format(faces=FACES, scenes=scenes)))
        players = [
            httpx.Client(base_url=site.url, headers={"Authorization": f"Bearer {token}"})
            for token in tokens
        ]
        for name, code in codes.items():
            play_opening(name, code, players)
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(
                executable_path=chromium.find(), args=chromium.FLAGS
            )
            for language, nicknames in NAMES.items():
                site.python(RENAME.format(faces=FACES, names=nicknames))
                for name, code in codes.items():
                    target = FOLDER / f"{name}.{language}.jpg"
                    photograph(browser, f"{site.url}/t/{code}/", session, language, target)


if __name__ == "__main__":
    main(sys.argv[1:])
