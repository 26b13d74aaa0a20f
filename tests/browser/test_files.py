"""A game goes out from its result, and comes back within a large collection."""

from playwright.sync_api import expect

from tests.browser.visitor import SMALL_PHONE


def test_a_game_is_downloaded_from_its_result_and_found_in_a_collection(visit):
    me = visit(size=SMALL_PHONE, locale="en-GB")
    me.start("draughts", mode="device", option_fen="W:Wd4:Be5")
    me.post(f"/api/v1/tables/{me.code}/moves", move="d4:f6", seq=me.table()["seq"])
    me.button("More").click()
    with me.page.expect_download() as download:
        me.page.get_by_role("link", name="Download PDN").click()
    # Larger than any other request may be.
    others = f'[White "Li"]\n[Black "Kim"]\n\n1. e4 {{{"x" * 1000}}} *\n\n'.encode() * 2500
    own = b'[Event "Final"]\n' + download.value.path().read_bytes().split(b"\n", 1)[1]
    me.page.goto("/open/")
    file = {"name": "week.pgn", "mimeType": "text/plain", "buffer": others + own}
    me.page.set_input_files("#file", file)
    me.button("Open").click()
    me.page.get_by_role("searchbox").fill("final")
    me.button("Find").click()
    expect(me.page.locator("#opened li")).to_have_count(1)
    assert me.accessibility_faults() == []
    me.page.get_by_role("link", name="Open", exact=True).click()
    expect(me.page.locator("#count")).to_have_text("1 / 1")
    me.page.get_by_role("link", name="To the list of games").click()
    me.sees("The file holds 2501 games")
