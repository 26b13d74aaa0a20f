"""What keeps several machines one site. tests/operations/test_two_machines.py runs real ones."""

import time
from datetime import timedelta

import pytest
from django.core.cache import cache
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError
from django.utils import timezone

from backoffice import announcements
from core import site_time
from games.models import Pulse, Table
from games.tables import outages
from konsite import environment
from konsite.machines import membership
from konsite.models import GeneratedKey, Machine
from notifications import keys as push_keys
from owner.models import Restart
from realtime import online

pytestmark = pytest.mark.django_db


@pytest.fixture
def start(settings, tmp_path, clock, monkeypatch):
    """Starts a machine with a data folder of its own. While it waits, `meanwhile` happens."""
    settings.REDIS_URL = "redis://127.0.0.1:1"

    def start(name, meanwhile=None):
        def sleep(seconds):
            clock.wait(seconds)
            if meanwhile:
                meanwhile()

        settings.DATA_DIR = tmp_path / name
        settings.DATA_DIR.mkdir(exist_ok=True)
        settings.SECRET_KEY = environment.secret_key(settings.DATA_DIR)
        push_keys.signer.cache_clear()
        member = membership.Member(name)
        with monkeypatch.context() as waiting:
            waiting.setattr(time, "sleep", sleep)
            member.join()
        return member

    yield start
    push_keys.signer.cache_clear()


def others_beat():
    Machine.objects.update(seen_at=timezone.now())


def test_a_new_machine_takes_the_generated_keys_and_keeps_its_own_aside(start, settings, tmp_path):
    start("first")
    keys = settings.SECRET_KEY, push_keys.public_key()
    start("second")
    assert (settings.SECRET_KEY, push_keys.public_key()) == keys
    assert environment.secret_key(tmp_path / "second") == keys[0]
    assert (tmp_path / "second/secret-key.replaced").read_text() not in ("", keys[0])
    assert {file.stat().st_mode & 0o777 for file in (tmp_path / "second").iterdir()} == {0o600}


@pytest.mark.parametrize("variable", ["KON_SECRET_KEY", "KON_PUSH_KEY"])
def test_a_given_key_is_never_stored_and_changes_only_on_a_stopped_site(
    start, monkeypatch, variable
):
    monkeypatch.setenv(variable, "B" * 43)
    first = start("first")
    assert "B" * 43 not in repr([*GeneratedKey.objects.values(), *Machine.objects.values()])
    monkeypatch.setenv(variable, "C" * 43)
    with pytest.raises(CommandError, match=f"first has another .* same {variable}"):
        start("second", others_beat)
    first.leave()
    start("second")
    assert [machine.name for machine in membership.running()] == ["second"]


def test_a_machine_on_another_redis_or_on_none_is_refused(start, settings, monkeypatch):
    start("first")
    cache.clear()
    with pytest.raises(CommandError, match="first uses another Redis"):
        start("second", others_beat)
    monkeypatch.setattr(membership, "cache_is_away", lambda: True)
    with pytest.raises(CommandError, match="reaches its Redis, and this one does not"):
        start("second", others_beat)
    settings.REDIS_URL = ""
    with pytest.raises(CommandError, match="both need REDIS_URL"):
        start("second", others_beat)


def test_a_killed_machine_or_a_restarted_or_absent_redis_keeps_nobody_out(start, monkeypatch):
    start("killed")
    cache.clear()
    first = start("first")
    cache.clear()
    second = start("second", first.beat)
    cache.clear()
    monkeypatch.setattr(membership, "cache_is_away", lambda: True)
    start("third", lambda: (first.beat(), second.beat()))
    assert sorted(machine.name for machine in membership.running()) == ["first", "second", "third"]


def test_a_split_that_comes_later_is_logged_once_and_counted(start, clock, caplog):
    start("first")
    second = start("second")
    for _beat in range(3):
        cache.clear()
        clock.wait(membership.BEAT_SECONDS)
        others_beat()
        second.beat()
    assert caplog.text.count("The site is split. The machine first uses another Redis") == 1
    assert Machine.objects.get(is_apart=True).name == "second"


def test_a_setting_that_merely_differs_is_named(start, settings, caplog):
    start("first")
    settings.SITE_URL = "https://other.example"
    start("second")
    assert "The machine first has another KON_URL" in caplog.text


def test_the_warning_of_a_restart_stands_until_the_last_machine_has_restarted(start):
    first, second = start("first"), start("second")
    announcements.warn_of_restart(1)
    first.leave()
    first = start("first")
    first.beat()
    assert Restart.objects.exists()
    second.leave()
    start("second")
    assert not Restart.objects.exists()
    announcements.warn_of_restart(2)
    first.beat()
    assert Restart.objects.exists()


def test_every_spelling_of_one_redis_database_gives_one_prefix():
    def prefixes(*urls):
        return {environment.redis_prefix(url, {"NAME": "kon"}) for url in urls}

    same = ["redis://a", "redis://a/", "redis://b:6379/0", "rediss://a?db=0", "unix:///run/redis"]
    assert len(prefixes(*same)) == len(prefixes("redis://a/1", "unix:///run/redis?db=1")) == 1
    assert len(prefixes("redis://a/0", "redis://a/1")) == 2
    with pytest.raises(ImproperlyConfigured, match="must be a number"):
        prefixes("redis://a/kon")


def test_presence_has_room_for_any_number_of_workers():
    workers = [online.Reports() for _worker in range(80)]
    for user_id, worker in enumerate(workers):
        worker.exchange({user_id: frozenset()})
    workers[0].exchange({0: frozenset()})
    assert set(workers[0].everybody) == set(online.Reports().current()) == set(range(80))


@pytest.mark.parametrize("skew", [-10, 10])
def test_a_machine_whose_clock_is_off_keeps_the_sites_time(monkeypatch, caplog, skew):
    right, moment = timezone.now(), timedelta(milliseconds=1)
    own = right + timedelta(seconds=skew)
    Pulse.objects.create(pk=1, at=right)
    monkeypatch.setattr(site_time, "machines_now", lambda: own)
    monkeypatch.setattr(site_time, "correction", timedelta())
    site_time.correct(own - moment, right, own + moment)
    assert f"differs from the database's by {skew:+.1f} s" in caplog.text
    # An answer that was long on its way proves nothing new.
    site_time.correct(own - timedelta(seconds=5), right, own + moment)
    outages.take_pulse()
    assert Pulse.objects.get().downtime == 0
    assert abs(Table().created_at - right) <= moment
