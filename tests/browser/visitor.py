"""One person with a browser."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PHONE, SMALL_PHONE, DESKTOP = (360, 640), (320, 568), (1280, 800)
SETTLE_MS = 420
"""Taps are ignored for a moment after the position changes, and so is a second tap."""
PASSWORD = "три-туза-и-валет"
SHORT_GATHERING = """{
  const wait = setTimeout;
  window.setTimeout = (work, ms, ...more) => wait(work, ms === 25000 ? 400 : ms, ...more);
}"""
"""A device gathers its moves for 25 s before it sends them, which no test should sit out."""
AUDIT = """async () => {
  const grave = ({ impact }) => impact === "serious" || impact === "critical";
  const slight = axe._audit.rules.filter((rule) => rule.impact && !grave(rule));
  const rules = Object.fromEntries(slight.map(({ id }) => [id, { enabled: false }]));
  const { violations } = await axe.run({ rules, resultTypes: ["violations"], preload: false });
  const shown = (nodes) => nodes.slice(0, 3).map((node) => node.html.slice(0, 120));
  return violations.filter(grave).map(({ id, nodes }) => [id, shown(nodes)]);
}"""
"""Preloading would copy imported style sheets inline, which the site's policy forbids."""


class Visitor:
    def __init__(self, browser, url, size=PHONE, locale="ru-RU", dark=False, still=True, **more):
        self.url, self.faults, self.expected_faults = url, [], []
        self.context = browser.new_context(
            base_url=url,
            viewport={"width": size[0], "height": size[1]},
            locale=locale,
            color_scheme="dark" if dark else "light",
            reduced_motion="reduce" if still else "no-preference",
            has_touch=size[0] < 700,
            # The worker would fetch the whole offline site beside every test.
            **{"service_workers": "block"} | more,
        )
        self.context.set_default_timeout(20_000)
        self.context.add_init_script(SHORT_GATHERING)
        # Asking another host for anything is such an error: the policy and the resolver refuse it.
        self.context.on("console", lambda line: line.type == "error" and self._fault(line.text))
        self.context.on("weberror", lambda error: self._fault(error.error.stack))
        self.page = self.context.new_page()

    def _fault(self, text):
        if not any(expected in text for expected in self.expected_faults):
            self.faults.append(text)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def sees(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()

    def send(self, path, **content):
        token = next(c["value"] for c in self.context.cookies() if c["name"] == "csrftoken")
        return self.context.request.post(path, headers={"X-CSRFToken": token}, **content)

    def post(self, path, **body):
        answer = self.send(path, data=body)
        assert answer.ok, answer.text()
        return answer.json()

    def prefer(self, **preferences):
        assert self.send("/preferences/", form=preferences).ok

    def start(self, game, pace="instant", **fields):
        """Open a table from the form. Fields go by name: mode, seats, bot, option_draw…"""
        self.context.clear_cookies(name="choices")
        self.page.goto(f"/games/{game}/")
        self.page.locator("main details").evaluate_all("all => all.map(d => d.open = true)")
        for name, value in fields.items():
            field = self.page.locator(f'.new-table [name="{name}"]')
            if field.first.get_attribute("type") == "radio":
                self.page.check(f'.new-table [name="{name}"][value="{value}"]')
            elif isinstance(value, bool):
                field.set_checked(value)
            else:
                field.fill(str(value))
        self.page.click(".new-table > button")
        self.connected()
        if pace:
            self.act("pace", value=pace)
        return self.page.url

    def join(self, link, name=None, pace="instant"):
        self.page.goto(link)
        if name:
            self.page.fill('[name="nickname"]', name)
        with self.page.expect_navigation():
            self.page.click("#waiting form button")
        self.connected()
        if pace:
            self.act("pace", value=pace)

    def sign_up(self, name):
        self.page.goto("/accounts/signup/")
        self.page.fill('[name="username"]', name)
        self.page.fill('[name="password1"]', PASSWORD)
        with self.page.expect_navigation():
            self.page.click("main form button.primary")
        expect(self.page.locator(".site-header .me")).to_have_attribute("title", name)
        return self

    def connected(self):
        expect(self.page.locator("body")).to_have_attribute("data-online", "true")

    @property
    def code(self):
        return re.search(r"(?:/t/|/solo/(?:company/)?#)(\w+)", self.page.url)[1]

    def table(self):
        """The table as the server has it for this visitor."""
        return self.context.request.get(f"/api/v1/tables/{self.code}").json()

    def act(self, action, **details):
        return self.post(f"/api/v1/tables/{self.code}/actions", action=action, **details)

    def shows(self, seq):
        """Wait until the page has drawn the table at this `seq` or later."""
        script = "(body, seq) => Number(body.dataset.seq) >= seq"
        for _attempt in range(2000):
            if self.page.locator("body").evaluate(script, seq):
                return
            self.page.wait_for_timeout(10)
        raise TimeoutError(f"The page never showed seq {seq}")

    def turn(self):
        """Wait for my turn or the game's end, and return the table as the page shows it."""
        while True:
            self.page.wait_for_selector(
                '[data-turn="mine"], [data-status="finished"]', timeout=60_000
            )
            table = self.table()
            self.shows(table["seq"])
            if table["status"] == "playing" and table["view"].get("settled"):
                # Kon's table is about to say "stop", and a tap would race with it.
                self.shows(table["seq"] + 1)
            elif table["legal"] or table["status"] != "playing":
                return table

    def scrolls(self):
        return self.page.evaluate(
            "document.documentElement.scrollWidth > innerWidth"
            " || document.documentElement.scrollHeight > innerHeight"
        )

    def accessibility_faults(self):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(f"() => {{{Axe().axe_script}\n}}")
        return self.page.evaluate(AUDIT)
