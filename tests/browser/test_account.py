"""Who a page is for, as that changes."""

from playwright.sync_api import expect

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 16_6 like Mac OS X) Version/16.6 Safari/604.1"


def test_a_second_tab_drops_what_it_showed_when_the_player_signs_out(visit):
    player = visit().sign_up("Вкладкина")
    other = player.context.new_page()
    other.goto("/fair-play/")
    expect(other.locator(".site-header .me")).to_be_visible()
    player.page.goto("/settings/")
    player.button("Выйти из аккаунта").click()
    expect(other.locator("body")).to_have_attribute("data-reader", "nobody")
    assert "Вкладкина" not in other.content()


def test_a_guests_ticket_signs_in_the_home_screen_and_not_a_tab(visit):
    safari, tab, home_screen = visit(user_agent=IPHONE), visit(), visit()
    safari.context.request.get("/solo/player/")
    assert safari.send("/solo/player/").ok
    start = safari.context.request.get("/manifest.webmanifest").json()["start_url"]
    tab.page.goto(start)
    expect(tab.page).to_have_url(f"{tab.url}/")
    home_screen.context.add_init_script("navigator.standalone = true")
    home_screen.page.goto(start, wait_until="commit")
    expect(home_screen.page.locator("body")).to_have_attribute("data-reader", "player")
    assert "sessionid" not in {cookie["name"] for cookie in tab.context.cookies()}
