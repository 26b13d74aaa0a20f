import asyncio
import functools
import gc
import random
import time
from datetime import timedelta

import pytest
from channels.layers import channel_layers
from django.core.cache import cache
from django.db import connection
from django.utils import timezone, translation

from background import periodic
from core import work
from games.tables import rows
from realtime import database, hub
from tests import sockets
from tests.harness import migrated

# These start servers or browsers.
SLOW_FOLDERS = {"browser", "operations", "released", "floor"}
LAST_SECONDS_OF_THE_DAY = 90


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the slow tests")


def pytest_collection_finish():
    """Otherwise every full collection walks thousands of tests and all that they import."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if item.get_closest_marker("django_db") or "django_db_setup" in item.fixturenames:
            item.add_marker("database")
        if item.path.parent.name in SLOW_FOLDERS:
            item.add_marker("slow")
    if config.getoption("quick"):
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings_parallel_suffix):
    if connection.vendor == "sqlite":
        migrated.copy_to(connection.settings_dict["TEST"]["NAME"])


@pytest.fixture(scope="session")
def django_db_keepdb():
    return connection.vendor == "sqlite"


@pytest.fixture(autouse=True)
def same_luck_every_time(request, monkeypatch):
    """Deals, seats and codes follow from the test's name, so that no verdict rests on chance."""
    name = request.node.nodeid
    random.seed(name)
    # A stream for each size keeps the deals apart from the tokens that timers draw.
    stream = functools.cache(lambda *kind: random.Random(f"{name} {kind}"))
    for method in ("randbytes", "getrandbits"):

        def draw(self, size, method=method):
            return getattr(stream(method, size), method)(size)

        monkeypatch.setattr(random.SystemRandom, method, draw)


@pytest.fixture(autouse=True)
def within_one_day():
    """No test begins just before the site's midnight, which turns days, streaks and months."""
    now = timezone.localtime(timezone=timezone.get_default_timezone())
    left = 86_400 - (now.hour * 3600 + now.minute * 60 + now.second)
    if left <= LAST_SECONDS_OF_THE_DAY:
        time.sleep(left)


@pytest.fixture(autouse=True)
def fresh_limits_and_language():
    cache.clear()
    rows.memory().clear()
    work.last_addresses.clear()
    for ledger in work.LEDGERS:
        ledger.accounts.clear()
    yield
    translation.deactivate()


class Clock:
    def __init__(self):
        self.now = timezone.now()

    def wait(self, seconds):
        self.now += timedelta(seconds=seconds)


@pytest.fixture
def clock(monkeypatch):
    """The site's time, which stands still until a test moves it."""
    frozen = Clock()
    monkeypatch.setattr(timezone, "now", lambda: frozen.now)
    return frozen


@pytest.fixture
def no_limits(settings):
    settings.RATE_LIMITS_ON = False
    settings.ACCOUNT_RATE_LIMITS = False


@pytest.fixture
async def live(transactional_db, monkeypatch):
    """A worker on the test's event loop, for sockets."""
    channel_layers.backends.clear()
    # One job at a time, however slow the machine is.
    monkeypatch.setattr(periodic.threads, "patience", None)
    yield
    while sockets.OPENED:
        sockets.OPENED.pop().line.future.cancel()
    await periodic.stop()
    await hub.stop()
    await asyncio.to_thread(database.release)
