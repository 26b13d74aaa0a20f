"""A game's one page, the previews of its tables, and the page for authors of bots."""

import html
import re

import pytest
from django.test import Client

from accounts.models import User
from games.engine import registry
from games.models import Table
from konsite.environment import ASSETS
from pages import landings
from tests.harness.site import ROOT
from tests.tables import browser_of, open_table, people

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("no_limits")]


def press(client, path, label):
    """Send the page's main form as a browser would, by the button with this label."""
    form = re.search(r'<form[^>]*class="ways-to-play".*?</form>', client.get(path).text, re.S)[0]
    button = next(each for each in re.findall("<button.*?</button>", form) if label in each)
    sent = [each for each in re.findall("<input.*?>", form) if re.search("hidden|checked", each)]
    fields = dict(re.findall(r'name="(\w+)" value="(\w*)"', "".join(sent)))
    fields |= dict.fromkeys(re.findall(r'name="(\w+)"', button), "")
    return client.post(re.search(r'action="(.*?)"', button + form)[1], fields)


def preview(page):
    return dict(re.findall(r'property="og:(\w+)" content="(.*?)"', page.text))


@pytest.mark.parametrize("name", landings.LANDINGS)
def test_the_page_says_what_the_game_is_and_leads_nowhere_dead(client, name):
    for prefix in ("/en", ""):
        page = client.get(f"{prefix}/games/{name}/")
        main = page.text.split("<main")[1].split("</main>")[0]
        picture = preview(page)["image"].split("/", 5)[-1]
        assert picture in main and landings.game_of(name) in picture
        assert (ASSETS / "static" / picture).stat().st_size < 80_000
        assert all(part in main for part in ("<article", 'class="new-table"'))
    for link in set(re.findall(r'<a href="(.*?)"', main)) - {"/puzzles/"}:
        assert client.get(link).status_code == 200, link
    assert not User.objects.exists()


@pytest.mark.parametrize(
    ("label", "kind", "status", "bots"),
    [
        ("at once", "casual", "playing", 1),
        ("Play a friend", "casual", "waiting", 0),
        ("Rated against the computer", "rated", "playing", 1),
    ],
)
def test_each_button_opens_its_table_with_the_variant_of_the_page(label, kind, status, bots):
    opened = press(browser_of(people(1)[0]), "/games/perevodnoy/", label)
    table = Table.objects.get()
    assert (opened.url, table.kind, table.status) == (table.get_absolute_url(), kind, status)
    assert (table.options["variant"], table.seats.exclude(bot="").count()) == ("perevodnoy", bots)


def test_a_guest_looks_for_people_from_the_page_of_a_variant(client):
    page = client.get(press(client, "/games/perevodnoy/", "Играть с людьми").url)
    assert page.context["shown"][:2] == (["durak"], "perevodnoy")


def test_a_variants_page_offers_it_whatever_was_chosen_last(client):
    client.cookies["choices"] = "option_variant=short&option_points=5"
    form = client.get("/games/long-nardy/").context["form"]
    assert (form["option_variant"].value(), form["option_points"].value()) == ("long", 5)


def test_an_unknown_preset_is_named_and_opens_no_table():
    answer = browser_of(people(1)[0]).post("/play/durak/", {"preset": "other"})
    assert (answer.status_code, "podkidnoy, perevodnoy" in answer.text) == (400, True)
    assert not Table.objects.exists()


def test_the_options_come_first_for_one_player_and_for_a_link_that_names_them(client):
    paths = ["sudoku/", "chess/?mode=friends", "chess/", "chess/?utm_source=mail"]
    leads = [client.get(f"/games/{path}").context["form_leads"] for path in paths]
    assert leads == [True, True, False, False]


def test_old_addresses_lead_to_the_page_and_lose_nothing(client):
    assert client.get("/new/chess/?mode=friends").url == "/games/chess/?mode=friends"
    assert client.get("/new/go/").status_code == 404
    client.post("/new/sudoku/", {"option_level": "hard"}, follow=True)
    assert Table.objects.get().options["level"] == "hard"


def test_an_invitations_preview_shows_its_game_and_its_host_in_the_hosts_language():
    anna, boris = people(2)
    User.objects.filter(pk=anna.user.pk).update(language="en")
    code = open_table([anna, boris], "durak", seats=3, options={"variant": "perevodnoy"})
    shown = preview(Client().get(f"/t/{code}/"))
    assert shown["title"] == "Анна invites you to play: Durak"
    assert shown["description"].startswith("Perevodnoy")
    assert shown["image"].endswith("/img/games/durak.en.jpg")


def test_the_preview_of_a_game_that_has_begun_invites_nobody():
    code = open_table(people(2), "chess")
    page = Client(headers={"accept-language": "en"}).get(f"/t/{code}/")
    assert preview(page)["title"] == "Chess: Анна, Борис"


@pytest.mark.parametrize("prefix", ["", "/en"])
def test_authors_of_bots_find_the_readmes_bot_with_this_sites_address(client, prefix):
    assert f'href="{prefix}/bots/"' in client.get(f"{prefix}/").text
    page = client.get(f"{prefix}/bots/").text
    code = html.unescape(re.search("<pre.*?><code>(.*?)</code>", page, re.S)[1])
    readme = (ROOT / "README.md").read_text("utf-8")
    assert code in readme.replace("http://127.0.0.1:8000", "http://testserver")
    assert all(f"<code>{name}</code>" in page for name in registry.names())
