import pytest

from backoffice import announcements
from tests.moderation.conftest import moderator  # noqa: F401
from tests.tables import browser_of, person


@pytest.fixture
def desk(db):
    return browser_of(person("Хозяйка", is_superuser=True, is_staff=True))


@pytest.fixture(autouse=True)
def nothing_remembered(monkeypatch):
    monkeypatch.setattr(announcements, "_known", None)
