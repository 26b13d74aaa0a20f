"""Filters and tabs show where the visitor is."""

import re

from playwright.sync_api import expect

from tests.browser.visitor import SMALL_PHONE


def test_back_returns_to_the_filtered_ladder_and_history(visit):
    me = visit().sign_up("Разборчивая")
    page = me.page
    page.goto("/ladder/kon/")
    page.get_by_text("Другие таблицы").click()
    page.check('[value="month"]')
    page.fill('[name="q"]', "nobody")
    expect(page).to_have_url(re.compile(r"/ladder/kon/\?period=month&q=nobody$"))
    page.goto("/my-games/")
    page.select_option('[name="game"]', "chess")
    expect(page).to_have_url(re.compile(r"/my-games/\?game=chess$"))
    page.goto("/fair-play/")
    page.go_back()
    expect(page.locator('[name="game"]')).to_have_value("chess")
    page.go_back()
    expect(page.locator('[name="q"]')).to_have_value("nobody")
    expect(page.locator('[value="month"]')).to_be_checked()
    expect(page.locator("#standings .empty")).to_contain_text("с таким именем")


def test_the_selected_tab_is_in_view_on_a_phone(visit):
    page = visit(size=SMALL_PHONE).page
    for path in ("/ladder/kon/", "/rules/kon/", "/daily/sudoku/"):
        page.goto(path)
        page.goto(page.locator(".tabs a").nth(5).get_attribute("href"))
        expect(page.locator(".tabs [aria-current]")).to_be_in_viewport(ratio=0.99)
