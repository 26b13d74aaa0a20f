"""The site with no server behind it, and across a release."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.device import (
    FOLDERS_USED,
    IS_WHOLE,
    NO_NETWORK,
    install,
    solve_sudoku,
    start,
    until,
)
from tests.browser.patience import cards_in, expect_moves, tap_stock
from tests.harness.gateway import Gateway

RELEASES = """async () => (await caches.keys())
    .filter((name) => name.startsWith("release")).map((name) => name.split(" ")[1])"""
FOLDERS_OF_SCRIPTS = FOLDERS_USED.replace(r"\w+\//", r"\w+\/(?=.*\.js$)/")
LANGUAGE = "async () => (await caches.match('/language'))?.text()"
KEPT_TEXT = """async () => {
    const all = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
    const answers = (await Promise.all(all.map((cache) => cache.matchAll()))).flat();
    const pages = answers.filter((answer) => !answer.url.includes("/static/"));
    return (await Promise.all(pages.map((answer) => answer.text()))).join();
}"""

# A request just then makes Chromium leave the new worker waiting for five minutes.
ASK_AS_THE_NEW_WORKER_TAKES_OVER = """async () => {
    const known = await navigator.serviceWorker.ready;
    known.addEventListener("updatefound", () => {
        const [old, fresh] = [known.active, known.installing];
        const ask = () => { fetch("/readyz"); old.postMessage({}); };
        fresh.addEventListener("statechange", () => fresh.state == "installed" && setTimeout(ask));
    });
    await known.update();
}"""


@pytest.fixture
def gateway(site):
    with Gateway(site.url) as running:
        yield running


@pytest.fixture
def player(visit, gateway):
    visitor = visit(url=gateway.url, service_workers="allow")
    visitor.expected_faults += NO_NETWORK
    return visitor


def test_any_address_leads_to_the_games_and_rules_while_the_server_is_away(player, gateway):
    install(player)
    page, missing = player.page, []
    page.on("requestfailed", lambda asked: "/static/" in asked.url and missing.append(asked.url))
    gateway.state = "hanging"
    page.goto("/rules/nardy/")
    expect(page.locator(".rules[open] summary")).to_have_text("Нарды")
    assert player.accessibility_faults() == []

    gateway.state = "stopped"
    for game in ("sudoku", "spider"):
        page.goto("/")
        start(player, game)
    page.goto("/games/klondike/")
    page.get_by_label("По три").check()
    code = start(player, "klondike").split("#")[1]
    tap_stock(player)
    expect(cards_in(player, "waste")).to_have_count(3)

    gateway.state = "bad gateway"
    page.goto(f"/t/{code}/")
    expect_moves(player, 1)
    page.goto("/ladder/kon/")
    expect(page.locator("#unfinished li").first).to_contain_text(re.compile("Косынка.*По три"))
    assert missing == []

    gateway.state = "up"
    expect(page.locator(".site-footer")).to_be_visible()
    assert page.url.endswith("/ladder/kon/")


def test_an_open_game_is_won_after_a_release_and_old_and_new_scripts_never_mix(player, gateway):
    old, new = install(player), "/static/0123456789/"
    playing = player.page
    playing.goto("/offline/")
    start(player, "sudoku")

    gateway.upgrade(old, new)
    later = player.context.new_page()
    later.goto("/fair-play/")
    assert later.evaluate(FOLDERS_USED) == [new]
    until(player, lambda: later.evaluate(IS_WHOLE, new), True)
    later.reload()

    playing.bring_to_front()
    solve_sudoku(player)
    expect(playing.locator("#result-more dd").first).to_have_text("1")
    assert playing.evaluate(f"import('{old}js/fair/check.js').then(({{ check }}) => check.name)")
    # What the server adds to the result brings its own release's pictures and styles.
    assert playing.evaluate(FOLDERS_OF_SCRIPTS) == [old]

    playing.close()
    player.page = later
    later.reload()
    until(player, lambda: later.evaluate(RELEASES), [new])
    gateway.state = "stopped"
    later.goto("/")
    start(player, "spider")
    assert later.evaluate(FOLDERS_USED) == [new]


def test_the_copy_gets_whole_despite_lost_downloads_and_a_new_worker_left_waiting(player, gateway):
    relay, to_lose = gateway.transport.handle_request, ["/service-worker.js", "/solo/"]

    def lossy(request):
        if request.url.path in to_lose:
            to_lose.remove(request.url.path)
            raise ConnectionError
        return relay(request)

    gateway.transport.handle_request = lossy
    old, new = install(player), "/static/0123456789/"
    assert to_lose == []
    gateway.upgrade(old, new)
    player.page.evaluate(ASK_AS_THE_NEW_WORKER_TAKES_OVER)
    until(player, lambda: player.page.evaluate(IS_WHOLE, new), True)


def test_no_kept_page_of_one_player_reaches_the_next(player, gateway):
    page = player.sign_up("Агриппина").page
    player.prefer(felt="wine")
    install(player)
    page.goto("/settings/")
    page.check('[name="language"][value="en"]')
    player.button("Сохранить").first.click()
    until(player, lambda: page.evaluate(LANGUAGE), "en")
    secrets = [c["value"] for c in player.context.cookies() if len(c["value"]) > 15]
    kept = page.evaluate(KEPT_TEXT)
    assert "No connection to the site" in kept
    assert not [text for text in ("Агриппина", "csrf", *secrets) if text in kept]

    gateway.state = "stopped"
    page.goto("/settings/")
    player.sees("No connection to the site")
    expect(page.locator("html")).to_have_attribute("data-felt", "wine")
    start(player, "klondike")

    gateway.state = "up"
    page.goto("/settings/")
    player.button("Sign out").click()
    player.button("Русский").click()
    player.sign_up("Борислав")
    gateway.state = "stopped"
    page.goto("/settings/")
    player.sees("Нет связи с сайтом")
    expect(page.locator("#unfinished")).to_be_hidden()
    assert "Агриппина" not in page.content()


def test_a_static_file_is_kept_for_good_and_carries_no_validators(visit):
    reader = visit()
    reader.page.goto("/fair-play/")
    [folder] = reader.page.evaluate(FOLDERS_USED)
    headers = reader.context.request.get(f"{folder}css/base.css").headers
    assert headers["cache-control"] == "max-age=31536000, immutable"
    assert not {"etag", "last-modified"} & headers.keys()
