import re
import time

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.totp.internal import auth as totp
from django.apps import apps
from django.core import mail
from django.test import Client
from django.utils import translation

from accounts import names
from accounts.callers import Caller
from accounts.models import Token, User
from core.problems import Problem
from games.actions import chat
from konsite import settings as real_settings
from ladder import updates
from ladder.models import Rating
from tests.sockets import connect, outside
from tests.tables import (
    PASSWORD,
    browser_of,
    guest,
    open_table,
    people,
    person,
    play_to_the_end,
    ranked_game,
    sitting,
)

pytestmark = pytest.mark.django_db


def sign_up(name, client=None, email=""):
    fields = {"username": name, "password1": PASSWORD, "email": email}
    return (client or Client()).post("/accounts/signup/", fields)


def sign_in(name, client=None, password=PASSWORD, **more):
    return (client or Client()).post(
        "/accounts/login/", {"login": name, "password": password, **more}
    )


def confirm(address):
    row = EmailAddress.objects.get(email=address)
    row.set_verified()
    row.set_as_primary()


def signed_in_as(client):
    return User.objects.filter(pk=client.session.get("_auth_user_id")).first()


@pytest.mark.parametrize("twin", ["маша", "МАША", "Мaшa", "Ма_ша"])
def test_a_name_is_taken_in_every_case_and_look_alike_and_signs_in_as_its_owner(twin):
    assert sign_up("Маша").status_code == 302
    assert "занято" in sign_up(twin).context["form"].errors["username"][0]
    client = Client()
    sign_in(twin, client)
    assert signed_in_as(client).username == "Маша"


@pytest.mark.parametrize(
    "name",
    [
        "маша",
        "Мaшa",
        "Модератор",
        "аdmin7",
        "Бот Петя",
        "Мастер",
        "Эксперт 2",
        "сука",
        "\u202eАня",
        "x" * 31,
    ],
)
def test_a_guest_cannot_take_a_registered_name_or_pass_for_a_bot_or_a_moderator(name):
    person("Маша")
    with pytest.raises(Problem):
        names.rename_guest(guest().user, name)


@pytest.mark.parametrize("name", ["<b>x</b>", "a", "a@b.ru", "Демо-Кот", "Guest1", "pidor"])
def test_a_bad_name_is_refused_at_sign_up(name):
    assert "username" in sign_up(name).context["form"].errors


@pytest.mark.parametrize(
    ("stored", "russian", "english"),
    [
        ("Гость 1234", "Гость 1234", "Guest 1234"),
        ("Guest 1234", "Гость 1234", "Guest 1234"),
        ("Гость из будущего", "Гость из будущего", "Гость из будущего"),
    ],
)
def test_a_guests_given_name_is_in_the_readers_language(stored, russian, english):
    for language, shown in (("ru", russian), ("en", english)):
        with translation.override(language):
            assert User(is_guest=True, nickname=stored).name == shown


def test_passwords_are_hashed_with_argon2(settings):
    settings.PASSWORD_HASHERS = real_settings.PASSWORD_HASHERS
    sign_up("Маша")
    assert User.objects.get().password.startswith("argon2")


def test_a_forgotten_password_is_reset_by_mail_and_the_e_mail_signs_in():
    sign_up("Маша", email="masha@example.org")
    confirm("masha@example.org")
    Token.issue(User.objects.get())
    client = Client()
    client.post("/accounts/password/reset/", {"email": "masha@example.org"})
    form = client.get(re.search(r"/accounts/password/reset/key/\S+", mail.outbox[-1].body)[0]).url
    client.post(form, {"password1": "новый-пароль-21", "password2": "новый-пароль-21"})
    assert "Кон" in mail.outbox[-1].body
    client = Client()
    sign_in("masha@example.org", client, "новый-пароль-21")
    assert signed_in_as(client).username == "Маша"
    assert not Token.objects.exists()


def test_guessing_is_limited_across_spellings_of_the_name():
    person("Маша")
    for spelling in ("маша", "Мaша", "Машa", "Мaшa", "Ма-ша"):
        sign_in(spelling, password="wrong")
    client = Client()
    sign_in("Маша", client)
    assert signed_in_as(client) is None


def current_code(secret):
    return totp.format_hotp_value(totp.hotp_value(secret, int(time.time()) // 30))


def test_the_second_factor_is_asked_for_and_the_guests_seat_comes_along():
    user, visitor = person("Маша").user, guest()
    at_home = Client()
    sign_in("Маша", at_home)
    at_home.post(at_home.get("/accounts/2fa/totp/activate/").url, {"password": PASSWORD})
    secret = re.search(
        r'id="secret" readonly value="(\w+)"', at_home.get("/accounts/2fa/totp/activate/").text
    )[1]
    at_home.post("/accounts/2fa/totp/activate/", {"code": current_code(secret)})
    code, client = open_table([visitor], bots=["easy"]), browser_of(visitor)
    step = sign_in("Маша", client).url
    assert signed_in_as(client) == visitor.user
    client.post(step, {"code": current_code(secret)})
    assert signed_in_as(client) == sitting(code).seats[0].user == user


@pytest.mark.parametrize(
    "target", ["https://other.localhost/", "//other.localhost", "/\\other.localhost"]
)
def test_no_form_redirects_to_another_site(target):
    person("Маша")
    assert sign_in("Маша", next=target).url == "/"
    assert Client().post("/preferences/", {"language": "en", "next": target}).url == "/"


def test_a_guest_who_registers_keeps_their_games_and_their_seat():
    visitor = guest()
    play_to_the_end(open_table([visitor], bots=["easy"]))
    code, client = open_table([visitor], bots=["easy"]), browser_of(visitor)
    sign_up("Маша", client)
    user = signed_in_as(client)
    assert client.get(f"/api/v1/tables/{code}").json()["legal"]
    assert (user.results.count(), user.tallies.get().played, user.pace) == (1, 1, "instant")
    assert updates.rebuild() == (1, 0)


def test_a_guest_who_signs_in_to_an_account_at_the_same_table_ends_up_with_one_seat():
    (anna, boris), visitor = people(2), guest()
    code, client = open_table([visitor, anna, boris]), browser_of(visitor)
    sign_in("Анна", client)
    table = client.get(f"/api/v1/tables/{code}").json()
    assert (table["seat"], table["status"]) == (1, "playing")
    assert [player["left"] for player in table["players"]] == [True, False, False]


@pytest.mark.django_db(transaction=True)
async def test_changing_the_password_ends_other_sessions_and_their_sockets(live):
    players = await outside(people, 2)
    code = await outside(open_table, players)
    here, elsewhere = [await outside(browser_of, players[0]) for _ in range(2)]
    socket = await connect(code, session=elsewhere.cookies["sessionid"].value)
    fields = {
        "oldpassword": PASSWORD,
        "password1": "новый-пароль-21",
        "password2": "новый-пароль-21",
    }
    await outside(here.post, "/accounts/password/change/", fields)
    assert await socket.close_code() == 4401
    assert [
        (await outside(client.get, "/settings/")).status_code for client in (here, elsewhere)
    ] == [200, 302]


def test_a_password_change_names_a_wrong_old_password_and_ends_on_the_settings():
    client = browser_of(people(1)[0])
    new = {"password1": "новый-пароль-21", "password2": "новый-пароль-21"}
    refused = client.post("/accounts/password/change/", new | {"oldpassword": "не тот"}).text
    assert "This is not your current password." in refused
    assert '<button class="button primary" type="submit">' in refused
    done = client.post("/accounts/password/change/", new | {"oldpassword": PASSWORD}, follow=True)
    assert done.redirect_chain == [("/settings/", 302)]
    assert "Password successfully changed" in done.text


def test_a_token_is_shown_once_works_and_is_revoked():
    client = browser_of(person("Маша"))
    secret = client.post("/settings/tokens/", {"label": "my bot"}).context["token"]
    program = Client(headers={"authorization": f"Bearer {secret}"})
    assert secret not in client.get("/settings/").text
    assert program.get("/api/v1/ladder/kon").status_code == 200
    client.post(f"/settings/tokens/{Token.objects.get().pk}/revoke/")
    assert program.get("/api/v1/ladder/kon").status_code == 401


def test_settings_change_the_language_and_the_theme():
    client = browser_of(person("Маша"), "ru")
    client.post(
        "/settings/", {"language": "en", "theme": "dark", "pace": "fast", "time_zone": "Asia/Omsk"}
    )
    assert '<html lang="en" data-theme="dark" data-sound="off"' in client.get("/").text


def test_my_data_has_my_games_but_no_record_of_one_in_progress():
    players = people(2)
    ranked_game(*players)
    open_table(players)
    data = browser_of(players[0]).get("/settings/data/").json()
    assert [bool(game["record"]) for game in data["games"]] == [True, False]
    assert (data["account"]["name"], len(data["ratings"])) == ("Анна", 2)


def test_deletion_erases_the_name_everywhere_and_leaves_rivals_whole():
    client = Client()
    sign_up("Маруся", client, "marusya@example.org")
    User.objects.update(pace="instant")
    leaver, rival = Caller(signed_in_as(client)), person("Борис")
    code, unfinished = ranked_game(leaver, rival), open_table([leaver, rival])
    chat.say(code, leaver, None, "Я Маруся")
    ratings, steps = list(rival.user.ratings.values()), Client().get(f"/t/{code}/steps/").json()
    assert (
        "password"
        in client.post("/settings/delete/", {"password": "wrong", "sure": "on"})
        .context["form"]
        .errors
    )
    client.post("/settings/delete/", {"password": PASSWORD, "sure": "on"})
    everything = str([list(model._default_manager.values()) for model in apps.get_models()]).lower()
    assert "борис" in everything
    assert "маруся" not in everything
    assert "marusya" not in everything
    assert not sitting(unfinished).playing
    updates.rebuild()
    assert list(Rating.objects.filter(user=rival.user).values()) == ratings
    assert Client().get(f"/t/{code}/steps/").json() == steps
    assert [row["name"] for row in Client().get("/api/v1/ladder/kon").json()["results"]] == [
        "Борис"
    ]
