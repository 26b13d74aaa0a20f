"""Every page, in both languages and themes."""

import re

import pytest

from games.engine import registry
from tests.browser.visitor import DESKTOP, PASSWORD, SMALL_PHONE
from tests.harness.site import Site

PUBLIC = [
    "/", "/rules/kon/sheet/", "/fair-play/", "/open/", "/ladder/kon/", "/daily/kon/",
    "/accounts/signup/", "/accounts/login/", "/accounts/password/reset/",
    "/games/perevodnoy/", "/privacy/", "/terms/",
]  # fmt: skip
PRIVATE = [
    "/settings/", "/settings/delete/", "/notices/", "/my-games/", "/search/",
    "/accounts/email/", "/accounts/password/change/", "/accounts/2fa/",
    "/accounts/reauthenticate/",
    "/players/Демо-Лиса/", "/players/Демо-Лиса/games/", "/report/1/",
]  # fmt: skip
OF_GAMES = [f"/{page}/{name}/" for name in registry.names() for page in ("rules", "games")]
# Names of formats, keys, players and languages are the same in both.
FOREIGN = {
    "ru-RU": r"\b(?!(?:English|PGN|PDN|FEN|API|mail|cookie|mat|GNU|Backgammon|Telegram|"
    r"Enter|Tab|Esc|Backspace|Shift|Delete|XYZ)\b)[A-Za-z]{3,}\b",
    "en-GB": r"\b(?!Русский|Демо)(?<!Демо-)[А-Яа-яЁё]+",
}
WORDS = """() => [
  document.title, document.body.innerText,
  ...[...document.querySelectorAll("[aria-label], [placeholder]")]
    .map((e) => e.ariaLabel ?? e.placeholder),
].join(" ")"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A site of its own, where no other test's players have names in the other language."""
    own = Site(tmp_path_factory.mktemp("pages"))
    own.spare_migrating()
    own.manage("demo", "--games=6")
    with own:
        yield own


@pytest.mark.parametrize(
    ("name", "how"),
    [
        ("Читатель", {"locale": "ru-RU", "size": SMALL_PHONE}),
        ("Reader", {"locale": "en-GB", "size": DESKTOP, "dark": True}),
    ],
)
def test_every_page_is_accessible_fits_and_keeps_to_its_language(visit, name, how):
    me, faults = visit(**how), {}

    def look(path, audit=True):
        assert me.page.goto(path).ok, path
        me.page.locator("details").evaluate_all("all => all.map((d) => (d.open = true))")
        me.page.locator('select[name="time_zone"]').evaluate_all(
            "all => all.map((s) => s.remove())"
        )
        found = me.accessibility_faults() if audit else []
        # The names of cookies are the same in both languages.
        me.page.locator("li > code").evaluate_all("all => all.map((c) => c.remove())")
        found += re.findall(FOREIGN[how["locale"]], me.page.evaluate(WORDS))
        found += ["too wide"] * me.page.evaluate(
            "document.documentElement.scrollWidth > innerWidth"
        )
        if found:
            faults[path] = found

    for path in PUBLIC:
        look(path)
    for path in OF_GAMES:
        look(path, audit=how["locale"] == "ru-RU" or "kon" in path)
    me.sign_up(name)
    for path in PRIVATE:
        look(path)
    me.page.goto("/accounts/2fa/totp/activate/")
    me.page.fill('[name="password"]', PASSWORD)
    me.page.keyboard.press("Enter")
    me.page.wait_for_selector("#secret")
    look(me.page.url)
    assert faults == {}

    me = visit()
    me.page.goto("/terms/")
    with me.page.expect_console_message():
        me.page.evaluate(
            "document.body.insertAdjacentHTML('beforeend',"
            " '<button></button><img alt=a src=//elsewhere.example/a.png>')"
        )
    assert me.accessibility_faults() == [["button-name", ["<button></button>"]]]
    assert "elsewhere.example" in me.faults[0]
    me.faults.clear()


def test_the_browser_has_one_font_whatever_the_machine_has(visit):
    widths = visit().page.evaluate(
        """() => ["system-ui", "Arial", "serif", "monospace"].map((family) => {
          const pen = new OffscreenCanvas(1, 1).getContext("2d");
          pen.font = `100px ${family}`;
          return Math.round(pen.measureText("Wi").width);
        })"""
    )
    assert len(set(widths)) == 1
