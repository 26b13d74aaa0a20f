"""The result dialog: its story, its picture, and the same cards for a friend."""

import re

from playwright.sync_api import expect

from tests.browser.visitor import SMALL_PHONE


def test_a_result_shares_as_a_picture_whose_link_deals_a_friend_the_same_cards(visit):
    me, friend = visit(size=SMALL_PHONE), visit(size=SMALL_PHONE)
    me.start("kon", seats=2, bot="easy")
    hand = me.turn()["view"]["hand"]
    me.act("resign")
    main = me.page.locator("#result .primary:visible")
    expect(main).to_have_text("Реванш")
    expect(main).to_be_in_viewport(ratio=1)
    me.button("Поделиться").click()
    expect(me.page.locator("#sharing img")).to_have_js_property("naturalWidth", 1080)
    assert me.accessibility_faults() == []

    friend.page.goto(me.page.input_value("#result-link"))
    friend.button("Играть").click()
    friend.connected()
    assert friend.turn()["view"]["hand"] == hand
    friend.act("resign")
    friend.button("Ещё").click()
    friend.button("Проверить раздачи").click()
    friend.sees(re.compile("можно было узнать заранее. С записью той партии они совпадают"))
    friend.page.keyboard.press("Escape")
    friend.page.get_by_role("link", name="На тех же картах").click()
    expect(friend.page.locator("tbody tr")).to_have_count(2)
