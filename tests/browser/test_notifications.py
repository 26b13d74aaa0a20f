"""The bell, the offer and the service worker, on a site that has the sample app's kinds."""

import json
import struct

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import SMALL_PHONE
from tests.harness.site import Site
from tests.notifications.push_service import PushService

WHOLE_BROWSER = True
ASK = """async (frame) => {
  const site = document.querySelector('script[src$="site.js"]').src;
  const { page } = await import(new URL("page.js", site));
  await new Promise((ready) => page.onState("bell", ready));
  await page.ask(frame);
}"""
SHOWN = """async (count) => {
  for (let tries = 0; tries < 400; tries++) {
    const worker = await navigator.serviceWorker.getRegistration();
    const shown = worker?.active && await worker.getNotifications();
    if (shown?.length === count) return shown.map(({ body, data }) => [body, data.url]);
    await new Promise((next) => setTimeout(next, 50));
  }
}"""
WATCH_SHOWING = """() => {
  const show = registration.showNotification.bind(registration);
  self.hasShown = new Promise((done) => {
    registration.showNotification = (...given) => show(...given).then(done);
  });
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    settings = {"DJANGO_SETTINGS_MODULE": "tests.notifications.sample.settings"}
    with Site(tmp_path_factory.mktemp("site"), **settings) as running:
        yield running
    assert "Traceback" not in running.log.read_text(), running.log.read_text()


def test_the_bell_and_the_inbox_are_live_and_reading_clears_every_tab(visit):
    anna, boris = visit(size=SMALL_PHONE).sign_up("Анна"), visit().sign_up("Борис")
    bell, other_tab = anna.page.locator(".bell"), anna.context.new_page()
    for key in "ab":
        boris.page.evaluate(ASK, {"type": "invite", "name": "Анна", "key": key})
    expect(bell).to_have_attribute("data-unread", "2")
    expect(bell).to_have_accessible_name("2 новых уведомления")
    overflowing = "all => all.filter(one => one.scrollWidth > one.clientWidth).length"
    assert (
        anna.page.locator("html, .site-header nav, .site-header nav a").evaluate_all(overflowing)
        == 0
    )
    other_tab.goto("/notifications/")
    expect(bell).to_have_attribute("data-unread", "0")
    boris.page.evaluate(ASK, {"type": "invite", "name": "Анна", "key": "c"})
    expect(other_tab.locator("#inbox .unread")).to_have_count(3)
    anna.page.evaluate(ASK, {"type": "withdraw", "key": "a"})
    expect(other_tab.locator("#inbox li")).to_have_count(2)
    for path in ("/notifications/", "/settings/notifications/"):
        anna.page.goto(path)
        assert anna.accessibility_faults() == []


def test_the_offer_subscribes_this_device_and_the_settings_switch_it_off(visit):
    service = PushService()
    keys = service.subscription()
    service.stop()
    me = visit(permissions=["notifications"], service_workers="allow").sign_up("Вера")
    # The browser's own subscribing would call its maker's push service.
    subscription = json.dumps({"endpoint": keys.pop("endpoint"), "keys": keys})
    me.context.add_init_script(
        "window.PushManager && Object.assign(PushManager.prototype, {"
        " getSubscription: async () => null,"
        f" subscribe: async () => ({{ toJSON: () => ({subscription}) }}) }})"
    )
    me.page.goto("/notifications/")
    me.button("На этом устройстве").click()
    me.sees("Мы дадим вам знать")
    me.page.goto("/settings/notifications/")
    me.button("Отключить").click()
    me.sees("Включить на этом устройстве")


def test_the_worker_shows_a_push_and_a_page_closes_it_once_it_no_longer_stands(visit, site):
    me = visit(permissions=["notifications"], service_workers="allow").sign_up("Глеб")
    me.page.evaluate(ASK, {"type": "sync"})
    assert me.page.evaluate(SHOWN, 0) == []
    # A page with a bell would close the push whenever its next state came.
    me.page.goto("/offline/")
    worker = me.context.service_workers[0]
    worker.evaluate(WATCH_SHOWING)
    tools, found = me.context.new_cdp_session(me.page), []
    tools.on("ServiceWorker.workerRegistrationUpdated", lambda e: found.extend(e["registrations"]))
    tools.send("ServiceWorker.enable")
    while not found:
        me.page.wait_for_timeout(20)
    push = json.dumps({"id": 999, "title": "Кон", "body": "Ваш ход", "url": "/t/a/"})
    tools.send(
        "ServiceWorker.deliverPushMessage",
        {"origin": site.url, "registrationId": found[0]["registrationId"], "data": push},
    )
    worker.evaluate("() => self.hasShown")
    assert me.page.evaluate(SHOWN, 1) == [["Ваш ход", "/t/a/"]]
    me.page.goto("/")
    assert me.page.evaluate(SHOWN, 0) == []


def test_the_manifest_names_icons_of_the_sizes_that_it_claims(visit):
    me = visit()
    me.page.goto("/")
    read = me.context.new_cdp_session(me.page).send("Page.getAppManifest")
    assert read["errors"] == []
    icons = json.loads(read["data"])["icons"]
    assert {icon["purpose"] for icon in icons} == {"any", "maskable"}
    for icon in icons:
        picture = me.context.request.get(icon["src"]).body()
        assert "{}x{}".format(*struct.unpack(">II", picture[16:24])) == icon["sizes"]
