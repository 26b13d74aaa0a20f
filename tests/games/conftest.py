import pytest

from tests.tables import open_table, people


@pytest.fixture
def table():
    players = people(2)
    return open_table(players), players
