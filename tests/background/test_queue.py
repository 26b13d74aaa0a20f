"""The task queue, and the mail that goes through it."""

import threading
from datetime import timedelta

import pytest
from django.core.mail import BadHeaderError, EmailMultiAlternatives, send_mail
from django.db import OperationalError, connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django_tasks import task
from django_tasks_db.models import DBTaskResult

from accounts import personal_data
from accounts.models import User
from background import mail, queue, runner
from background.retries import retrying
from tests.accounts.test_accounts import confirm, sign_up
from tests.harness.mail import MailServer
from tests.harness.site import wait_until
from tests.tables import at_once

pytestmark = pytest.mark.django_db
DONE = []
LET_GO = threading.Event()


@task()
def note(word):
    DONE.append(word)
    return word


@task()
def hang():
    DONE.append("hanging")
    LET_GO.wait(60)


@task()
@retrying(ConnectionError, attempts=3)
def fail(kind):
    DONE.append(kind)
    raise {"passing": ConnectionError, "database": OperationalError, "bug": KeyError}[kind]


@pytest.fixture(autouse=True)
def nothing_done():
    DONE.clear()
    LET_GO.clear()


@pytest.fixture
def smtp(settings):
    with MailServer() as server:
        settings.EMAIL_BACKEND = "background.mail.QueueingBackend"
        settings.EMAIL_DELIVERY_BACKEND = "background.mail.SmtpBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        yield server


def stored():
    return str(list(DBTaskResult.objects.values()))


def test_tasks_run_by_priority_and_not_before_their_time(clock):
    note.using(run_after=clock.now + timedelta(minutes=1), priority=100).enqueue("later")
    result = note.enqueue("usual")
    note.using(priority=10).enqueue("urgent")
    assert (queue.run_due(), DONE) == (2, ["urgent", "usual"])
    assert note.get_result(result.id).return_value == "usual"
    clock.wait(60)
    assert (queue.run_due(), DONE[-1]) == (1, "later")


@pytest.mark.parametrize(
    ("kind", "at_seconds"),
    [("passing", [0, 2, 6]), ("database", [0, 2, 6, 14]), ("bug", [0])],
)
def test_only_a_failure_that_may_pass_is_retried_and_ever_later(clock, kind, at_seconds):
    fail.enqueue(kind)
    ran = []
    for second in range(16):
        ran += [second] * queue.run_due()
        clock.wait(1)
    assert ran == at_seconds


def test_a_task_that_no_longer_exists_fails_and_the_rest_run():
    note.enqueue("lost")
    DBTaskResult.objects.update(task_path="nowhere.gone")
    note.enqueue("next")
    queue.run_due()
    assert (DONE, DBTaskResult.objects.failed().count()) == (["next"], 1)


def test_a_dead_workers_task_is_taken_over_and_a_living_ones_is_not(clock):
    note.enqueue("once")
    held = queue.claim()
    clock.wait(10)
    queue.renew(held)
    clock.wait(10)
    queue.recover()
    assert queue.claim() is None
    clock.wait(10)
    queue.recover()
    assert queue.claim().pk == held.pk
    queue.record(held, queue.attempt(held))
    assert DBTaskResult.objects.get().status == "RUNNING"


def test_a_task_that_kills_every_worker_is_given_up(clock):
    note.enqueue("deadly")
    claims = 0
    while claims < 20 and queue.claim():
        claims += 1
        clock.wait(60)
        queue.recover()
    assert (claims, DBTaskResult.objects.get().status) == (queue.MOST_LOSSES, "FAILED")


def test_an_idle_queue_only_reads(clock):
    note.enqueue("done")
    note.using(run_after=clock.now + timedelta(days=1)).enqueue("later")
    queue.run_due()
    with CaptureQueriesContext(connection) as queries:
        queue.claim(), queue.recover(), queue.prune()
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_finished_tasks_lose_their_arguments_at_once_and_are_pruned(clock):
    note.using(run_after=clock.now + timedelta(days=30)).enqueue("waiting")
    note.enqueue("done")
    fail.enqueue("bug")
    queue.run_due()
    finished = DBTaskResult.objects.finished()
    assert [row.args_kwargs["args"] for row in finished] == [[], []]
    for wait, left in ((3600, {"READY", "FAILED"}), (8 * 86_400, {"READY"})):
        clock.wait(wait)
        queue.prune()
        assert {row.status for row in DBTaskResult.objects.all()} == left


@pytest.mark.django_db(transaction=True)
def test_workers_that_race_run_each_task_once():
    for number in range(30):
        note.enqueue(number)
    at_once(*[queue.run_due] * 4)
    assert sorted(DONE) == list(range(30))


@pytest.mark.django_db(transaction=True)
def test_tasks_that_hang_do_not_hold_up_another_kind():
    for urgency, service in enumerate("abc"):
        for _ in range(4):
            hang.using(priority=100 - urgency, queue_name=service).enqueue()
    note.enqueue("quick")

    def done(count):
        runner.start_due()
        return DBTaskResult.objects.successful().count() == count

    try:
        wait_until(lambda: done(1), 30, "the quick task")
        assert DBTaskResult.objects.running().count() == runner.MOST_AT_ONCE
        LET_GO.set()
        wait_until(lambda: done(13), 30, "the rest")
    finally:
        LET_GO.set()
        runner.finish()


def test_mail_arrives_whole_and_leaves_nothing_behind(smtp):
    text = "Ваш ход!\n.\nFrom here\n"
    message = EmailMultiAlternatives(
        "Кон: ваш ход",
        text,
        "Кон <kon@кон.example>",
        ["Маша <masha@example.org>"],
        bcc=["hidden@example.org"],
        headers={"List-Unsubscribe": "<https://kon.example/stop/>"},
    )
    message.attach_alternative("<p>Ваш ход!</p>", "text/html")
    message.attach("game.bin", bytes(range(256)), "application/octet-stream")
    assert (message.send(), smtp.received) == (1, [])
    queue.run_due()
    (got,) = smtp.mail_to("masha@example.org")
    assert (got["Subject"], got["Bcc"]) == ("Кон: ваш ход", None)
    assert got["List-Unsubscribe"] == "<https://kon.example/stop/>"
    assert got.get_body(("plain",)).get_content().splitlines() == text.splitlines()
    assert got.get_body(("html",)).get_content() == "<p>Ваш ход!</p>"
    assert next(got.iter_attachments()).get_content() == bytes(range(256))
    assert smtp.mail_to("hidden@example.org")[0]["Message-ID"] == got["Message-ID"]
    assert "example.org" not in stored()


def test_mail_is_queued_only_if_its_transaction_commits_and_its_headers_are_sound(smtp):
    with transaction.atomic():
        send_mail("Undone", "", None, ["masha@example.org"])
        transaction.set_rollback(True)
    with pytest.raises(BadHeaderError):
        send_mail("One\nBcc: other@example.org", "", None, ["masha@example.org"])
    assert not DBTaskResult.objects.exists()


@pytest.mark.parametrize(
    ("refusal", "delivered"), [("451 Later, Masha@example.org", 1), ("550 No masha@example.org", 0)]
)
def test_mail_that_is_put_off_outlasts_mail_that_is_rejected(
    smtp, clock, caplog, refusal, delivered
):
    smtp.refusal = refusal
    send_mail("Hello", "", None, ["masha@example.org"])
    for _ in range(mail.ATTEMPTS_IF_REJECTED):
        assert queue.run_due() == 1
        clock.wait(600)
    assert queue.overdue().count() == delivered
    smtp.refusal = ""
    queue.run_due()
    assert len(smtp.received) == delivered
    assert refusal[:3] in caplog.text
    assert "masha@" not in (stored() + caplog.text).lower()


def test_deleting_an_account_drops_its_queued_mail_and_nobody_elses(smtp):
    client = Client()
    sign_up("Борис", email="boris@example.org")
    confirm("boris@example.org")
    DBTaskResult.objects.all().delete()
    sign_up("Маша", client, "typo@example.org")
    client.post("/accounts/email/", {"action_add": "", "email": "masha@example.org"})
    confirm("masha@example.org")
    client.post("/accounts/email/", {"action_add": "", "email": "boris@example.org"})
    for address in ("Маша <Masha@example.org>", "boris@example.org"):
        send_mail("Your move", "", None, [address])
    assert "typo@" in stored()
    personal_data.erase(User.objects.get(username="Маша"))
    (left,) = (row.args_kwargs["kwargs"] for row in DBTaskResult.objects.all())
    assert (left["to"], "Your move" in left["content"]) == ("boris@example.org", True)


def test_a_task_that_waits_too_long_shows_in_the_metrics(settings):
    settings.METRICS_TOKEN = "secret"
    note.enqueue("forgotten")
    note.using(run_after=timezone.now() + timedelta(days=1)).enqueue("planned")
    DBTaskResult.objects.update(enqueued_at=timezone.now() - timedelta(hours=1))
    page = Client().get("/metrics", headers={"authorization": "Bearer secret"})
    assert "kon_tasks_overdue 1" in page.text
