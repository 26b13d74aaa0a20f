import pytest

from realtime import online


@pytest.fixture
def on_site(monkeypatch):
    """The ids of the players who have a page open, as a test sets them."""
    present = set()
    monkeypatch.setattr(
        online.Reports, "current", lambda reports: dict.fromkeys(present, frozenset())
    )
    return present
