import asyncio
from datetime import timedelta

import pytest
from channels.layers import channel_layers
from django.core.cache import cache
from django.utils import timezone, translation

from games.live import database, worker
from tests import sockets


@pytest.fixture(autouse=True)
def fresh_limits_and_language():
    cache.clear()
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
async def live(transactional_db):
    """A worker on the test's event loop, for sockets."""
    channel_layers.backends.clear()
    yield
    while sockets.OPENED:
        sockets.OPENED.pop().line.future.cancel()
    await worker.stop()
    await asyncio.to_thread(database.release)
