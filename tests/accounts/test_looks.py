"""The felt, the cards and the hand: where the choice is kept, and which one counts."""

import re

import pytest
from django.test import Client

from accounts.models import CardBack, Felt, User
from konsite.environment import ASSETS

pytestmark = pytest.mark.django_db
CHOSEN = {"felt": "sea", "back": "gzhel", "deck": "large", "hand": "left"}
STYLES = (ASSETS / "static/css/base.css").read_text("utf-8")


def looks_of(client):
    root = re.search(r"<html.*>", client.get("/rules/kon/").text)[0]
    return {name: re.search(f'data-{name}="(.*?)"', root)[1] for name in CHOSEN}


def test_a_visitors_looks_are_in_the_page_and_go_with_them_into_an_account(client):
    client.post("/preferences/", CHOSEN)
    assert looks_of(client) == CHOSEN
    client.post("/accounts/signup/", {"username": "Маша", "password1": "три-туза-и-валет"})
    assert User.objects.values(*CHOSEN).get(username="Маша") == CHOSEN


def test_an_accounts_looks_reach_another_devices_cookies_for_the_pages_that_open_offline():
    phone = Client()
    phone.force_login(User.objects.create_user("Маша", **CHOSEN))
    assert looks_of(phone) == CHOSEN
    assert {name: phone.cookies[name].value for name in CHOSEN} == CHOSEN


def test_a_choice_made_offline_outranks_the_account_until_it_is_saved(client):
    client.force_login(User.objects.create_user("Маша", **CHOSEN))
    client.cookies.load({"felt": "wine", "back": "night", "unsaved": "felt"})
    assert looks_of(client) == CHOSEN | {"felt": "wine"}


def test_an_unknown_look_is_the_default(client):
    client.cookies.load({"felt": "plaid"})
    client.post("/preferences/", {"back": "plaid"})
    assert looks_of(client) == {
        "felt": "green",
        "back": "lattice",
        "deck": "usual",
        "hand": "right",
    }


@pytest.mark.parametrize("back", CardBack.values)
def test_every_back_has_its_picture(back):
    assert f"img/backs/{back}.svg" in STYLES
    assert (ASSETS / f"static/img/backs/{back}.svg").exists()


def luminance(colour):
    parts = [part / 255 for part in bytes.fromhex(colour)]
    linear = [p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("felt", Felt.values)
def test_the_faintest_text_is_legible_on_every_felt_in_both_themes(felt):
    rule = re.search(rf'\.swatch\[data-felt="{felt}"\] {{ --felt:.*', STYLES)[0]
    text = luminance(re.search(r"--on-felt-muted: #(\w+)", STYLES)[1])
    ratios = [(text + 0.05) / (luminance(ground) + 0.05) for ground in re.findall(r"#(\w+)", rule)]
    assert len(ratios) == 4
    assert min(ratios) >= 4.5
