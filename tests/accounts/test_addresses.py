"""E-mail addresses, resets and two-factor sign-in."""

import re

import pytest
from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress
from allauth.account.utils import user_pk_to_url_str
from django.core import mail
from django.core.cache import cache
from django.test import Client

from accounts.models import User
from tests.accounts.test_accounts import confirm, current_code, sign_in, sign_up, signed_in_as
from tests.tables import PASSWORD, browser_of, guest

pytestmark = pytest.mark.django_db
ADDRESS = "masha@example.org"
ACTIVATE = "/accounts/2fa/totp/activate/"


def last_link():
    found = re.search(r"http://testserver(/\S+)", mail.outbox[-1].body)
    return found and found[1]


def ask_for_reset(address):
    return Client().post("/accounts/password/reset/", {"email": address})


def key_on(page):
    return re.search(r'id="secret" readonly value="(\w+)"', page.text)[1]


@pytest.fixture
def masha():
    client = Client()
    sign_up("Маша", client, ADDRESS)
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    return client


def test_an_unconfirmed_address_gets_no_reset_link_and_is_answered_like_an_unknown_one(masha):
    answers = [ask_for_reset(address) for address in (ADDRESS, "nobody@example.org")]
    assert answers[0].url == answers[1].url
    assert mail.outbox[-2].body.replace("masha", "nobody") == mail.outbox[-1].body
    assert last_link() is None


def test_a_link_that_an_earlier_release_sent_to_an_unconfirmed_address_is_dead(masha):
    user = User.objects.get()
    key = f"{user_pk_to_url_str(user)}-{default_token_generator.make_token(user)}"
    link = f"/accounts/password/reset/key/{key}/"
    assert Client().get(link).context["token_fail"]
    confirm(ADDRESS)
    assert Client().get(link).url.endswith("set-password/")


def test_the_stranger_at_a_mistyped_address_cannot_confirm_it(masha):
    link, registered = last_link(), Client()
    sign_up("Борис", registered)
    for stranger in (Client(), browser_of(guest()), registered):
        assert stranger.post(link).url.startswith("/accounts/login/")
    assert not EmailAddress.objects.get().verified


def test_its_owner_confirms_an_address_on_another_device_by_signing_in(masha):
    link, phone = last_link(), Client()
    page = phone.get(link, follow=True)
    assert "войдите под именем Маша" in page.text
    assert sign_in("Маша", phone, next=page.context["redirect_field_value"]).url == link
    assert "Адрес подтверждён" in phone.post(link, follow=True).text
    assert phone.get(link).status_code == 200


@pytest.mark.parametrize("confirmed", [False, True])
def test_sign_up_and_sign_in_do_not_tell_whether_an_address_is_registered(masha, confirmed):
    if confirmed:
        confirm(ADDRESS)
    seen = []
    for name, address in (("Борис", ADDRESS), ("Вера", "free@example.org")):
        client, again = Client(), Client()
        fields = {"username": name, "password1": f"пароль-{name}-1", "email": address}
        page = client.post("/accounts/signup/", fields, follow=True)
        sign_in(address, again, fields["password1"])
        assert signed_in_as(client) == signed_in_as(again) == User.objects.get(username=name)
        seen.append(re.findall(r"Письмо со ссылкой[^<]+", page.text.replace(address, "")))
    assert seen[0] == seen[1] != []
    owner = Client()
    sign_in(ADDRESS, owner)
    assert signed_in_as(owner).username == "Маша"


def test_claiming_somebody_elses_address_gets_neither_it_nor_its_resets(masha):
    confirm(ADDRESS)
    cache.clear()
    claimant = Client()
    sign_up("Борис", claimant, ADDRESS)
    claimant.post(last_link())
    assert EmailAddress.objects.get(verified=True).user.username == "Маша"
    mail.outbox.clear()
    ask_for_reset(ADDRESS)
    (message,) = mail.outbox
    assert "Маша" in message.body


def test_two_factor_goes_on_with_an_unconfirmed_address_and_the_address_can_still_change(masha):
    code = current_code(key_on(masha.get(ACTIVATE)))
    spare = masha.post(ACTIVATE, {"code": code}, follow=True)
    assert spare.context["unused_codes"][0] in spare.text
    masha.post("/accounts/email/", {"action_add": "", "email": "new@example.org"})
    masha.post(last_link())
    assert list(EmailAddress.objects.values_list("email", "verified")) == [
        ("new@example.org", True)
    ]


def test_the_two_factor_key_outlasts_a_reload_and_a_wrong_code_but_not_its_use(masha):
    key = key_on(masha.get(ACTIVATE))
    assert key_on(masha.get(ACTIVATE)) == key_on(masha.post(ACTIVATE, {"code": "x"})) == key
    masha.post(ACTIVATE, {"code": current_code(key)})
    masha.post("/accounts/2fa/totp/deactivate/")
    assert key_on(masha.get(ACTIVATE)) != key


def test_an_unconfirmed_address_can_be_written_to_again_but_not_flooded_and_can_be_removed(masha):
    page = masha.get("/accounts/email/").text
    assert 'name="action_send"' in page
    assert "style=" not in page
    cache.clear()
    for _ in range(3):
        answer = masha.post("/accounts/email/", {"action_send": "", "email": ADDRESS}, follow=True)
        assert "через минуту" in answer.text
    assert len(mail.outbox) == 2
    masha.post("/accounts/email/", {"action_remove": "", "email": ADDRESS}, follow=True)
    assert (EmailAddress.objects.count(), User.objects.get().email) == (0, "")


def test_the_address_pages_are_for_the_signed_in():
    for client in (Client(), browser_of(guest())):
        assert client.get("/accounts/email/").url.startswith("/accounts/login/")


def test_access_is_confirmed_by_password_and_not_by_a_mailed_code(masha):
    EmailAddress.objects.update(verified=True)
    page = masha.get("/accounts/reauthenticate/").text
    assert 'type="password"' in page
    assert "/reauthenticate/code/" not in page
