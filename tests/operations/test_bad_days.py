"""Two workers on PostgreSQL, while clients, the mail server and the database misbehave."""

import socket
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import psycopg
import pytest

from tests.harness import forms
from tests.harness.mail import MailServer, link_in
from tests.harness.site import Site, wait_until
from tests.operations.programs import call, party_across

SMTP_PASSWORD = "se/cr#et?@[x]:1"


@pytest.fixture(scope="module")
def smtp():
    with MailServer(SMTP_PASSWORD) as server:
        yield server


@pytest.fixture(scope="module")
def workers(postgres, redis, smtp, tmp_path_factory):
    """Their settings are of the kinds that are easy to get wrong."""
    folder = tmp_path_factory.mktemp("site")
    shared = {
        "DATABASE_URL": postgres.url,
        "REDIS_URL": redis.unix_url,
        "KON_SMTP_URL": smtp.url,
        "KON_URL": "http://Кон.example:80",
        "KON_METRICS_TOKEN": "m",
        "KON_RATE_LIMITS": "on",
        "PYTHONIOENCODING": "cp1252",
    }
    with Site(folder, **shared) as first, Site(folder, **shared) as second:
        yield first, second
    for site in (first, second):
        log = site.log.read_text("cp1252")
        faults = [line for line in log.splitlines() if "Traceback" in line]
        assert [line for line in faults if "DisallowedHost" not in line] == []
        assert SMTP_PASSWORD not in log


def query(postgres, sql):
    with psycopg.connect(postgres.url, autocommit=True) as database:
        cursor = database.execute(sql)
        return cursor.fetchall() if cursor.description else None


def unfinished(postgres):
    sql = "SELECT worker_ids FROM django_tasks_database_dbtaskresult WHERE finished_at IS NULL"
    return query(postgres, sql)


def readiness(site):
    return httpx.get(f"{site.url}/readyz", timeout=20).status_code


async def test_chat_and_limits_cross_a_redis_on_a_unix_socket(workers):
    party, _code, _tokens = await party_across(workers)
    speaker, listener = party.players
    await speaker.send(type="chat", phrase="hello")
    await listener.until(lambda: any(frame["type"] == "chat" for frame in listener.others))
    party.leave()
    assert "Redis is away" not in workers[0].log.read_text("cp1252")


def test_a_cyrillic_domain_is_served_and_probes_answer_by_address(workers):
    site, domain = workers[0], "xn--j1agc.example"
    with forms.visitor(site.url) as client:
        client.headers.update({"Host": domain, "Origin": f"http://{domain}"})
        assert forms.sign_up(client, "Кира").status_code == 302
    by_address = {"Host": "10.0.0.5:8000", "Authorization": "Bearer m"}
    statuses = [
        httpx.get(site.url + path, headers=by_address).status_code
        for path in ("/healthz", "/readyz", "/metrics", "/")
    ]
    assert statuses == [200, 200, 200, 400]


def test_sign_up_and_reset_go_through_a_mail_server_that_is_down_and_then_refuses(workers, smtp):
    address = "masha@example.org"
    with forms.visitor(workers[0].url) as client, forms.visitor(workers[1].url) as other:
        smtp.stop()
        assert forms.sign_up(client, "Маша", address).status_code == 302
        logs = [site.log for site in workers]
        wait_until(lambda: any(b"ConnectionRefused" in log.read_bytes() for log in logs), 30, "it")
        smtp.start()
        message = smtp.wait_for(address)
        assert message["From"] == "kon@xn--j1agc.example"
        forms.submit(client, link_in(message))
        smtp.refusal = "451 Try later"
        assert forms.submit(other, "/accounts/password/reset/", email=address).status_code == 302
        wait_until(lambda: smtp.asked_for.count(address) == 2, 30, "a refusal")
        smtp.refusal = ""
        assert other.get(link_in(smtp.wait_for(address, 2))).status_code == 302


def test_a_class_that_arrives_at_once_is_admitted_and_gets_one_mail_each(workers, smtp, postgres):
    def arrive(number):
        name, site = f"Ученик{number}", workers[number % 2]
        with forms.visitor(site.url) as desk, forms.visitor(site.url) as phone:
            signed_up = forms.sign_up(desk, name, f"{number}@school.example")
            return signed_up.status_code, forms.sign_in(phone, name).status_code

    with ThreadPoolExecutor(40) as pupils:
        assert list(pupils.map(arrive, range(40))) == [(302, 302)] * 40
    wait_until(lambda: not unfinished(postgres), 90, "the queue to empty")
    assert [len(smtp.mail_to(f"{number}@school.example")) for number in range(40)] == [1] * 40


def test_slow_requests_that_their_clients_abandon_give_their_connections_back(workers, postgres):
    site, request = workers[0], b"GET /api/v1/ladder/kon HTTP/1.1\r\nHost: localhost\r\n"
    blocked = "SELECT 1 FROM pg_locks WHERE NOT granted AND relation = 'ladder_rating'::regclass"

    def fill_the_pool(database):
        database.execute("LOCK TABLE ladder_rating")
        for browser in range(7):
            with socket.create_connection(("127.0.0.1", site.port)) as line:
                waiting = len(query(postgres, blocked))
                line.sendall(request + b"Cookie: csrftoken=%d\r\n\r\n" % browser)
                wait_until(lambda n=waiting: len(query(postgres, blocked)) > n, 20, "a connection")

    with psycopg.connect(postgres.url) as database:
        fill_the_pool(database)
        wait_until(lambda: site.log.read_bytes().count(b"was killed") >= 7, 60, "Daphne to give up")
        # Django weathers the first cancellation, but Daphne sends another every second.
        time.sleep(2.5)
        database.commit()
        fill_the_pool(database)
    assert call(site, "/guests").status_code == 201


def test_a_frozen_worker_cannot_hold_a_lock_for_good_and_no_start_up_option_is_sent(workers):
    code = (
        "from django.db import connection as c; k = c.cursor(); "
        "k.execute('SHOW idle_in_transaction_session_timeout'); "
        "print(k.fetchone()[0], repr(c.connection.info.options))"
    )
    assert workers[0].python(code) == "2min ''"


def test_a_worker_is_not_ready_while_postgresql_hangs(workers, postgres):
    with postgres.hanging():
        assert readiness(workers[0]) == 503
        assert httpx.get(f"{workers[0].url}/healthz").status_code == 200
    wait_until(lambda: readiness(workers[0]) == 200, 30, "the worker to be ready")


def test_mail_accepted_while_postgresql_restarts_is_not_sent_again(workers, smtp, postgres):
    address, smtp.hanging = "vera@example.org", True
    with forms.visitor(workers[0].url) as client:
        forms.sign_up(client, "Вера", address)
    wait_until(lambda: address in smtp.asked_for, 30, "the delivery to begin")
    postgres.kill()
    smtp.hanging = False
    smtp.wait_for(address)
    postgres.start()
    wait_until(lambda: not unfinished(postgres), 60, "the delivery to be recorded")
    assert len(smtp.mail_to(address)) == 1
    wait_until(lambda: all(readiness(site) == 200 for site in workers), 60, "the workers")


def test_mail_that_a_killed_worker_was_sending_is_sent_by_the_other(workers, smtp, postgres):
    address, smtp.hanging = "gleb@example.org", True
    with forms.visitor(workers[0].url) as client:
        wait_until(lambda: forms.sign_up(client, "Глеб", address).is_redirect, 30, "a sign-up")
    wait_until(lambda: address in smtp.asked_for, 30, "the delivery to begin")
    (((sender,),),) = unfinished(postgres)
    next(site for site in workers if sender.endswith(f":{site.process.pid}")).kill()
    smtp.hanging = False
    # This only saves waiting for the lease to run out.
    query(postgres, "UPDATE django_tasks_database_dbtaskresult SET run_after = now()")
    smtp.wait_for(address)
