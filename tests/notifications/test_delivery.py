"""Push, against a stand-in service that decrypts it, and mail."""

import re
import time

import pytest
from allauth.account.models import EmailAddress
from django.core.exceptions import ImproperlyConfigured
from django.test import Client
from django.utils.http import http_date
from django_tasks_db.models import DBTaskResult
from py_vapid import Vapid01

from background import runner
from background.queue import run_due
from notifications import delivery, keys, webpush
from notifications.inbox import notify, withdraw
from notifications.models import Device, Push
from realtime import online
from tests.harness.mail import MailServer
from tests.harness.site import wait_until
from tests.notifications.push_service import PushService
from tests.notifications.sample.kinds import INVITED, MOVE
from tests.tables import PASSWORD, at_once, browser_of, guest, person

pytestmark = pytest.mark.django_db
DEVICES, MAIL = "/settings/notifications/devices/", "/settings/notifications/mail/"


@pytest.fixture
def anna():
    return person("Анна")


@pytest.fixture
def phone(anna, service):
    """Anna's browser, in Russian, with push and mail on."""
    client = browser_of(anna, "ru")
    EmailAddress.objects.create(user=anna.user, email="anna@example.com", verified=True)
    assert client.post(DEVICES, service.subscription()).status_code == 204
    assert client.post(MAIL, {"mail": "on"}).status_code == 302
    return client


def invite(reader, key="key"):
    return notify(reader.user, INVITED, "/t/a/", key, sender=person(f"Борис-{key}").user)


def test_nothing_leaves_the_site_until_the_reader_opts_in(anna):
    EmailAddress.objects.create(user=anna.user, email="anna@example.com", verified=True)
    invite(anna)
    assert not DBTaskResult.objects.exists()


def test_a_push_is_queued_then_signed_encrypted_and_in_the_readers_language(anna, phone, service):
    item = invite(anna)
    assert service.received == []
    run_due()
    (push,) = service.received
    assert (push["id"], push["body"], push["url"]) == (item.pk, "Борис-key: Играть", "/t/a/")
    token, key = re.fullmatch(r"vapid t=(.+),k=(.+)", push["headers"]["Authorization"]).groups()
    assert key == keys.public_key()
    assert Vapid01.verify(key, f"vapid {token}")
    assert 0 < int(push["headers"]["TTL"]) <= 86_400


@pytest.mark.django_db(transaction=True)
def test_two_workers_send_once(anna, phone, service, mailoutbox):
    invite(anna)
    at_once(run_due, run_due)
    run_due()
    assert (len(service.received), len(mailoutbox)) == (1, 1)


def test_a_restart_in_mid_send_does_not_push_again(anna, phone, service, monkeypatch):
    send = webpush.send

    def send_and_die(*arguments):
        send(*arguments)
        raise SystemExit

    monkeypatch.setattr(webpush, "send", send_and_die)
    invite(anna)
    owed = DBTaskResult.objects.get(task_path__endswith="push").args_kwargs
    run_due()
    DBTaskResult.objects.filter(task_path__endswith="push").update(status="READY", args_kwargs=owed)
    run_due()
    assert len(service.received) == 1


def test_push_and_mail_wait_while_the_reader_looks_and_go_when_they_leave(
    anna, phone, service, mailoutbox
):
    online.reports.exchange({anna.user.pk: frozenset({"/t/a/"})})
    for key in ("moved", "stands"):
        item = notify(anna.user, MOVE, "/t/a/", key)
    delivery.release_held()
    run_due()
    assert (service.received, mailoutbox) == ([], [])
    withdraw(anna.user, "moved")
    online.reports.exchange({anna.user.pk: frozenset({"/"})})
    delivery.release_held()
    delivery.release_held()
    run_due()
    assert ([push["id"] for push in service.received], len(mailoutbox)) == ([item.pk], 1)


def test_what_is_withdrawn_or_stale_by_its_turn_is_not_sent(
    anna, phone, service, mailoutbox, clock
):
    invite(anna, "stale")
    clock.wait(86_401)
    invite(anna, "withdrawn")
    withdraw(anna.user, "withdrawn")
    run_due()
    assert (service.received, mailoutbox) == ([], [])


@pytest.mark.parametrize(
    ("answers", "tries", "devices"),
    [
        ([410], 1, 0),
        ([404], 1, 0),
        ([503, 429, 406], 4, 1),
        ([500] * 9, 5, 1),
        ([307], 1, 1),
        ([None], 1, 1),
    ],
    ids=["gone", "unknown", "busy", "broken", "redirect", "no answer"],
)
def test_only_a_certain_refusal_is_retried_and_dead_devices_are_dropped(
    anna, phone, service, clock, answers, tries, devices
):
    service.answers = list(answers)
    invite(anna)
    for _hour in range(7):
        run_due()
        clock.wait(3600)
    assert (len(service.received), Device.objects.count()) == (tries, devices)


@pytest.mark.parametrize(
    ("status", "asked", "quiet"),
    [(429, "7200", 7199), (406, "7200", 7199), (503, "date", 6000), (429, "soon", 0)],
)
def test_a_device_is_left_alone_for_as_long_as_its_service_asks(
    anna, phone, service, clock, status, asked, quiet
):
    service.answers = [status]
    service.retry_after = http_date(time.time() + 7200) if asked == "date" else asked
    invite(anna, "a")
    run_due()
    clock.wait(quiet)
    invite(anna, "b")
    run_due()
    assert len(service.received) == (1 if quiet else 2)
    clock.wait(7201 - quiet)
    run_due()
    assert len(service.received) == 3


@pytest.mark.parametrize("answers", [[403], [401], [400], [406] * 5])
def test_a_refused_device_shows_as_off_until_a_push_gets_through(
    anna, phone, service, clock, answers
):
    def shows_as_on():
        return "data-push-key" not in phone.get("/settings/notifications/").text

    service.answers = list(answers)
    invite(anna, "a")
    for _attempt in answers:
        assert shows_as_on()
        run_due()
        clock.wait(3600)
    assert not shows_as_on()
    assert "refuses it" in browser_of(anna, "en").get("/settings/notifications/").text
    invite(anna, "b")
    run_due()
    assert shows_as_on()


@pytest.mark.django_db(transaction=True)
def test_a_hanging_service_holds_up_no_other(anna, service, settings, monkeypatch):
    monkeypatch.setattr(webpush, "TIMEOUT_SECONDS", 120)
    hanging = PushService()
    hanging.answering.clear()
    settings.PUSH_SERVICES = [hanging.url, service.url]
    for reader, its in ((boris := person("Боря"), hanging), (anna, service)):
        browser_of(reader).post(DEVICES, its.subscription())
    for key in "abcd":
        invite(boris, key)
    invite(anna)
    try:
        runner.start_due()
        wait_until(lambda: service.received, 30, "the push through the other service")
        assert DBTaskResult.objects.ready().count() == 1
    finally:
        hanging.stop()
        wait_until(lambda: not DBTaskResult.objects.running().exists(), 60, "the hung pushes")
        runner.finish()


@pytest.mark.parametrize(
    "meanwhile", ["nothing", "unsubscribed", "muted", "withdrawn", "stale", "address removed"]
)
def test_a_letter_that_was_put_off_goes_only_if_it_is_still_wanted(
    anna, phone, settings, clock, meanwhile
):
    with MailServer() as smtp:
        settings.EMAIL_DELIVERY_BACKEND = "background.mail.SmtpBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", smtp.port
        smtp.refusal = "451 Later"
        invite(anna)
        run_due()
        {
            "nothing": lambda: None,
            "unsubscribed": lambda: phone.post(MAIL, {"mail": "off"}),
            "muted": lambda: phone.post("/settings/notifications/", {}),
            "withdrawn": lambda: withdraw(anna.user, "key"),
            "stale": lambda: clock.wait(86_400),
            "address removed": EmailAddress.objects.all().delete,
        }[meanwhile]()
        smtp.refusal = ""
        clock.wait(5 * 3600)
        run_due()
    assert (len(smtp.asked_for), len(smtp.received)) == (
        (2, 1) if meanwhile == "nothing" else (1, 0)
    )


def test_a_site_that_sends_no_mail_offers_no_letters(anna, phone, settings):
    settings.EMAIL_DELIVERY_BACKEND = None
    assert "не отправляет писем" in phone.get("/settings/notifications/").text
    assert phone.post(MAIL, {"mail": "on"}).status_code == 400
    invite(anna)
    assert not DBTaskResult.objects.filter(task_path__endswith="mail").exists()


def test_a_service_that_is_down_is_tried_again(anna, phone, service):
    service.stop()
    invite(anna)
    run_due()
    assert Push.objects.get().failures == 1


@pytest.mark.parametrize(
    ("endpoint", "known"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b-c", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", True),
        ("https://web.push.apple.com/a", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2b", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://fcm.googleapis.com.example.com/a", False),
        ("https://fcm.googleapis.com@example.com/a", False),
        ("https://example.com\\.push.apple.com/a", False),
        ("https://example.com/.push.apple.com/a", False),
        ("https://web.push.apple.com/a\n", False),
        ("http://127.0.0.1/a", False),
    ],
)
def test_only_the_browsers_own_services_are_known(endpoint, known):
    assert webpush.is_known(endpoint) is known


@pytest.mark.parametrize(
    "wrong", [{"endpoint": "http://127.0.0.1/a"}, {"p256dh": "BAAA"}, {"p256dh": ""}, {"auth": "я"}]
)
def test_a_bad_subscription_is_refused_with_the_reason(anna, service, wrong):
    answer = browser_of(anna).post(DEVICES, service.subscription() | wrong)
    assert answer.status_code == 400
    assert re.search("push service|keys are malformed", answer.text)
    assert not Device.objects.exists()


def test_signing_out_ends_that_devices_pushes_even_those_queued(anna, phone, service):
    browser_of(anna).post(DEVICES, service.subscription())
    invite(anna)
    phone.post("/accounts/logout/")
    run_due()
    assert [push["path"] for push in service.received] == ["/send/1"]


def test_a_guests_device_follows_them_and_still_ends_on_signing_out(anna, service):
    client = browser_of(guest())
    client.post(DEVICES, service.subscription())
    client.post("/accounts/login/", {"login": "Анна", "password": PASSWORD})
    assert Device.objects.get().user == anna.user
    client.post("/accounts/logout/")
    assert not Device.objects.exists()


def test_the_next_player_on_a_phone_gets_nothing_of_one_whose_session_ended(phone):
    person("Вера")
    del phone.cookies["sessionid"]
    phone.post("/accounts/login/", {"login": "Вера", "password": PASSWORD})
    assert not Device.objects.exists()


def test_a_new_password_ends_the_other_devices_pushes(anna, phone, service):
    browser_of(anna).post(DEVICES, service.subscription())
    new = dict.fromkeys(("password1", "password2"), "совсем-другой-пароль")
    phone.post("/accounts/password/change/", {"oldpassword": PASSWORD} | new)
    assert Device.objects.get().endpoint.endswith("/send/0")


def test_a_device_is_switched_off_only_by_its_owner(phone):
    path = f"{DEVICES}{Device.objects.get().pk}/remove/"
    browser_of(guest()).post(path)
    assert Device.objects.exists()
    phone.post(path)
    assert not Device.objects.exists()


def test_a_kind_can_be_switched_off_for_one_channel(anna, phone, service, mailoutbox):
    phone.post("/settings/notifications/", {"wanted": [f"mail:{INVITED.name}"]})
    invite(anna)
    run_due()
    assert (len(service.received), len(mailoutbox)) == (0, 1)


def test_a_letter_links_to_the_site_and_unsubscribes_in_one_click(
    anna, phone, mailoutbox, settings
):
    invite(anna, "a")
    run_due()
    settings.SITE_URL = "https://kon.example"
    invite(anna, "b")
    run_due()
    first, second = mailoutbox
    assert (first.to, first.subject) == (["anna@example.com"], "Кон: Борис-a: Играть")
    assert "http://testserver/t/a/" in first.body
    assert "https://kon.example/t/a/" in second.body
    assert first.message()["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link, stranger = first.message()["List-Unsubscribe"][1:-1], Client(enforce_csrf_checks=True)
    assert link in first.body
    opened = stranger.get(link).text
    scripts = re.compile(r"<script.*?</script>", re.DOTALL)
    assert '<form method="post"><button' in opened
    assert set(scripts.findall(opened)) <= set(scripts.findall(stranger.get("/terms/").text))
    assert stranger.post(f"{link[:-2]}/").status_code == 404
    assert phone.get("/settings/notifications/").context["chosen"].mail
    invite(anna, "c")
    assert stranger.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    run_due()
    assert len(mailoutbox) == 2


def test_letters_go_only_to_a_confirmed_address(anna, phone, mailoutbox):
    EmailAddress.objects.update(verified=False)
    invite(anna)
    run_due()
    assert mailoutbox == []
    assert phone.post(MAIL, {"mail": "on"}).status_code == 400


def test_the_key_is_made_once_and_the_environment_overrides_it(settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(keys, "signer", keys.signer.__wrapped__)
    (made,) = set(at_once(*[keys.public_key] * 3))
    assert [(p.name, p.stat().st_mode & 0o777) for p in tmp_path.iterdir()] == [("push-key", 0o600)]
    monkeypatch.setenv("KON_PUSH_KEY", "B" * 43)
    assert keys.public_key() != made
    monkeypatch.setenv("KON_PUSH_KEY", "short")
    with pytest.raises(ImproperlyConfigured, match="KON_PUSH_KEY"):
        keys.public_key()
