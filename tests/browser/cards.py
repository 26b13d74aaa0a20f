"""What the tests of the card games and of Sudoku share."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP, PHONE, SMALL_PHONE

SIDEWAYS = (640, 360)
RIG = """
from accounts.callers import Caller
from games.engine.clock import TimeControl
from games.actions.create import Order, create
from games.models import Table
user = Table.objects.get(code={code!r}).creator
order = Order({game!r}, {seats}, {options!r}, clock=TimeControl())
print(create(Caller(user), order, repeated_deal={deal!r}).table.code)
"""
HOLD = """() => {
    const send = WebSocket.prototype.send, held = [];
    WebSocket.prototype.send = function (text) {
        if (JSON.parse(text).type === "move") held.push(() => send.call(this, text));
        else send.call(this, text);
    };
    window.releaseMoves = () => {
        WebSocket.prototype.send = send;
        held.forEach((go) => go());
    };
}"""
OUTSIDE = """selector => [...document.querySelectorAll(selector)].filter((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;
}).length"""


def open_deal(site, visitor, game, deal, seats=1, **options):
    """Seat the visitor first at a table with this deal, and return its link."""
    visitor.start(game, pace=None)
    code = site.python(
        RIG.format(code=visitor.code, game=game, seats=seats, options=options, deal=deal)
    )
    visitor.page.goto(f"/t/{code}/")
    visitor.connected()
    if seats == 1:
        visitor.turn()
    return visitor.page.url


@contextmanager
def moves_held_back(visitor):
    """A network so slow that no move reaches the server until the block ends."""
    visitor.page.evaluate(HOLD)
    yield
    visitor.page.evaluate("releaseMoves()")


@contextmanager
def batches_held_back(visitor):
    """The same for a game that the device plays."""
    visitor.expected_faults.append("ERR_FAILED")
    visitor.context.route("**/batches", lambda route: route.abort())
    yield
    visitor.context.unroute("**/batches")


def view_after(visitor, moves):
    """The server's view, once it has counted so many moves and the page has caught up."""
    for _attempt in range(1000):
        table = visitor.table()
        if table["view"]["moves"] == moves:
            visitor.shows(table["seq"])
            return table["view"]
        visitor.page.wait_for_timeout(20)
    raise TimeoutError(f"The count of moves stayed at {table['view']['moves']}, not {moves}")


def drag(visitor, source, target):
    """By the top left corner, which is the part of a card that always shows."""
    mouse, start = visitor.page.mouse, source.bounding_box()
    mouse.move(start["x"] + 10, start["y"] + 8)
    mouse.down()
    mouse.move(start["x"] + 10, start["y"] - 12)
    end = target.bounding_box()
    mouse.move(end["x"] + 10, end["y"] + 8)
    mouse.up()


def press(visitor, keys):
    for key in keys.split():
        visitor.page.keyboard.press(key)


def check_every_screen(visitor, selector):
    """Nothing scrolls, and nothing that matches lies off the screen."""
    for width, height in (SMALL_PHONE, SIDEWAYS, DESKTOP, PHONE):
        visitor.page.set_viewport_size({"width": width, "height": height})
        visitor.page.evaluate(
            "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )
        assert not visitor.scrolls()
        assert visitor.page.evaluate(OUTSIDE, selector) == 0, (width, height)
    assert visitor.accessibility_faults() == []


def open_replay(visitor):
    """At the first deal, with every card face up."""
    visitor.page.goto(f"/t/{visitor.code}/replay/#at=1&open=1")
    visitor.page.wait_for_selector("[data-ready]")


def check_russian(visitor):
    expect(visitor.page.locator("#board")).not_to_contain_text(re.compile("[a-z]{3}"))
    labels = visitor.page.locator("#board [aria-label]").evaluate_all(
        "all => all.map((element) => element.ariaLabel)"
    )
    assert not re.search("[a-z]{3}", " ".join(labels))
