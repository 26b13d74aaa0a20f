import pytest

from notifications.kinds import KINDS
from realtime import online
from tests.notifications.push_service import PushService
from tests.notifications.sample.kinds import INVITED, MOVE


@pytest.fixture(autouse=True)
def sample_kinds(monkeypatch):
    for kind in (INVITED, MOVE):
        monkeypatch.setitem(KINDS, kind.name, kind)
    monkeypatch.setattr(online, "reports", online.Reports())


@pytest.fixture
def service(settings, monkeypatch):
    running = PushService()
    settings.PUSH_SERVICES = [running.url]
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield running
    running.stop()
