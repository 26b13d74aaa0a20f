from types import SimpleNamespace

import pytest

from core import work


@pytest.fixture(autouse=True)
def moment(settings, monkeypatch):
    """The ledgers' time stands still, and an allowance is more than any real work can use up."""
    settings.WORK_ALLOWANCES = dict.fromkeys(settings.WORK_ALLOWANCES, 1000.0)
    frozen = SimpleNamespace(seconds=work.now())
    monkeypatch.setattr(work, "now", lambda: frozen.seconds)
    return frozen
