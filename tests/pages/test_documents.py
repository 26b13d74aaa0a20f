"""The terms and the contact page, which the owner writes."""

import pytest
from django.contrib.auth.models import Group

from accounts.models import User
from moderation.rights import MODERATORS
from pages.formatting import as_html
from pages.models import Document

pytestmark = pytest.mark.django_db
LIST, FORM = "/admin/pages/document/", "/admin/pages/document/terms/change/"


def test_an_unwritten_page_says_so_and_is_not_indexed(client):
    page = client.get("/en/contact/")
    assert "has not written this page yet" in page.text
    assert page["X-Robots-Tag"] == "noindex" and "canonical" not in page.text
    assert "/contact/" not in client.get("/sitemap.xml").text


def test_the_owner_writes_a_page_in_each_language(client):
    client.force_login(User.objects.create_superuser("Хозяйка"))
    assert FORM in client.get(LIST).text
    client.post(FORM, {"text_ru": "Играйте **честно**."})
    assert '<div lang="ru"><p>Играйте <strong>честно' in client.get("/en/terms/").text
    client.post(FORM, {"text_ru": "Играйте честно.", "text_en": "Play fair."})
    assert '<div lang="en"><p>Play fair.' in client.get("/en/terms/").text
    assert "Играйте честно." in client.get("/terms/").text
    assert "/en/terms/" in client.get("/sitemap.xml").text


def test_a_moderator_may_not_write_one(client):
    moderator = User.objects.create_user("Маша", is_staff=True)
    moderator.groups.add(Group.objects.get_or_create(name=MODERATORS)[0])
    Document.objects.create(name="terms")
    client.force_login(moderator)
    assert client.post(FORM, {"text_ru": "Моё"}).status_code == 403


def test_simple_formatting_works():
    html = as_html("# Один\n\n- [два](/fair-play/)\n\nтри\n<kon@example.org>")
    for part in ("<h2>Один</h2>", '<li><a href="/fair-play/">', "три<br", '"mailto:kon@example'):
        assert part in html


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "[a](javascript:alert(1))",
        "[a](JaVa&#115;cript:alert(1))",
        "<javascript:alert(1)>",
    ],
)
def test_markup_and_scripts_stay_text(text):
    assert "<" not in as_html(text).strip().removeprefix("<p>").removesuffix("</p>")


def test_the_owners_name_and_terms_stand_on_the_privacy_page(client):
    assert "/privacy/" in client.get("/sitemap.xml").text
    client.force_login(User.objects.create_user("Хозяин", is_superuser=True, is_staff=True))
    client.get("/admin/pages/document/")
    words = {"text_ru": "Сайт ведёт **ООО «Двор»** <script>"}
    client.post("/admin/pages/document/privacy/change/", words)
    page = client.get("/privacy/").text
    assert page.index("<strong>ООО «Двор»</strong> &lt;script&gt;") < page.index('id="backups"')
