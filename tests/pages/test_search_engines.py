"""What a crawler finds, and what it does not."""

import re
from xml.etree import ElementTree

import pytest
from django.test import Client

from accounts.models import User
from pages import public
from pages.models import Document
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db
ORIGIN = "http://testserver"
RUSSIAN = {"Accept-Language": "ru-RU"}
NOINDEX = '<meta name="robots" content="noindex">'


def found(pattern, page):
    return re.search(pattern, page.text)[1]


def language_of(page):
    return found(r'<html lang="(\w+)"', page)


def sitemap(client):
    urls = ElementTree.fromstring(client.get("/sitemap.xml").content)
    return {
        url.findtext("{*}loc"): {
            link.get("hreflang"): link.get("href") for link in url.findall("{*}link")
        }
        for url in urls
    }


def test_every_page_in_the_sitemap_is_indexable_and_agrees_with_it(client):
    for name in Document.Name.values:
        Document.objects.create(name=name, text_ru="Текст", text_en="Text")
    listed, titles, descriptions = sitemap(client), set(), set()
    assert len(listed) == 2 * len(public.by_path())
    for address, alternates in listed.items():
        page = client.get(address)
        assert page.status_code == 200, address
        assert "X-Robots-Tag" not in page and NOINDEX not in page.text, address
        assert alternates[language_of(page)] == address
        assert alternates["x-default"] == alternates["ru"] == address.replace("/en/", "/")
        assert found(r'rel="canonical" href="(.*?)"', page) == address
        assert dict(re.findall(r'hreflang="(.*?)" href="(.*?)"', page.text)) == alternates
        assert page.text.count('property="og:image"') == 1, address
        titles.add(found("<title>(.*?)</title>", page))
        descriptions.add(description := found('name="description" content="(.*?)"', page))
        assert bool(re.search("[а-я]", description)) == (language_of(page) == "ru"), address
    assert len(titles) == len(descriptions) == len(listed)


def test_crawlers_are_given_the_public_address_whatever_the_host(client, settings):
    settings.SITE_URL = "https://kon.example"
    assert "Sitemap: https://kon.example/sitemap.xml\n" in client.get("/robots.txt").text
    assert all(address.startswith("https://kon.example/") for address in sitemap(client))
    page = client.get("/en/ladder/kon/?page=2")
    assert found(r'rel="canonical" href="(.*?)"', page) == "https://kon.example/en/ladder/kon/"


def test_private_pages_are_never_indexed_and_have_no_english_address(client):
    table = client.post("/play/chess/").url
    private = Tournament.objects.create(name="Семья", game="chess", bank_seconds=300)
    User.objects.create_user("Маша")
    crawler = Client()
    for path in (
        table, f"{table}replay/", private.get_absolute_url(), "/players/Маша/", "/open/",
        "/accounts/signup/", "/offline/", "/games/none/",
    ):  # fmt: skip
        page = crawler.get(path)
        assert page["X-Robots-Tag"] == "noindex" and page.text.count(NOINDEX) == 1, path
        assert "canonical" not in page.text
        assert crawler.get(f"/en{path}").status_code == 404, path
    for path in (f"{table}record.json", f"{table}qr.svg", "/api/v1/lobby", "/admin/"):
        assert crawler.get(path)["X-Robots-Tag"] == "noindex", path
    # A crawler has to fetch a table to learn that it may not list it.
    assert "/t/" not in crawler.get("/robots.txt").text


def test_an_english_address_is_english_and_leaves_a_players_choice_alone(client):
    client.force_login(User.objects.create_user("Маша", language="ru"))
    page = client.get("/en/rules/chess/", headers=RUSSIAN)
    assert (language_of(page), page["Content-Language"]) == ("en", "en")
    assert 'href="/en/rules/durak/"' in page.text
    assert "django_language" not in page.cookies
    assert language_of(client.get("/rules/chess/")) == "ru"


def test_a_newcomer_at_an_english_address_goes_on_in_english(client):
    client.get("/en/games/chess/", headers=RUSSIAN)
    assert language_of(client.post("/play/chess/", headers=RUSSIAN, follow=True)) == "en"


def test_a_plain_address_still_follows_the_browser(client):
    page = client.get("/rules/chess/", headers={"Accept-Language": "en-GB"})
    assert (page.status_code, language_of(page)) == (200, "en")
    assert found(r'rel="canonical" href="(.*?)"', page) == f"{ORIGIN}/en/rules/chess/"


@pytest.mark.parametrize(
    ("start", "language", "end"),
    [
        ("/en/ladder/kon/?period=month", "ru", "/ladder/kon/?period=month"),
        ("/games/spider/", "en", "/en/games/spider/"),
        ("/open/", "en", "/open/"),
    ],
)
def test_the_language_switch_leads_to_the_same_page(client, start, language, end):
    target = found(r'name="next" value="(.*?)"', client.get(start))
    page = client.post("/preferences/", {"language": language, "next": target}, follow=True)
    assert (page.redirect_chain, language_of(page)) == ([(end, 302)], language)


def test_an_english_address_gets_its_last_slash(client):
    assert client.get("/en").url == "/en/"
    assert client.get("/en/games/kon").url == "/en/games/kon/"
    assert client.get("/en/en/").status_code == client.get("/english/").status_code == 404
