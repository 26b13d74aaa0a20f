"""A stored game's replay comes in pieces."""

import pytest
from django.core.cache import cache

from games.tables import history, steps
from tests.tables import guest, open_table, play_to_the_end

pytestmark = pytest.mark.django_db


@pytest.fixture
def address():
    code = open_table([guest(), guest()], options={"chips": 4})
    play_to_the_end(code)
    return f"/t/{code}/steps/?seat=1"


def in_pieces(client, address, between=lambda: None):
    found, start = [], 0
    while start is not None:
        piece = client.get(f"{address}&from={start}").json()
        assert len(piece["steps"]) <= steps.PIECE + 1
        found, start = found + piece["steps"], piece["next"]
        between()
    return [(sorted(step["change"], key=repr), step["events"]) for step in found]


def test_the_pieces_add_up_to_the_game_and_fold_its_log_once(client, address, monkeypatch):
    whole = in_pieces(client, address)
    monkeypatch.setattr(steps, "PIECE", len(whole) // 4)
    assert in_pieces(client, address, between=cache.clear) == whole
    folded, fold = [], history.position_at
    monkeypatch.setattr(history, "position_at", lambda *at: folded.append(at[1]) or fold(*at))
    assert in_pieces(client, address) == whole
    assert folded == [0]


def test_a_start_beyond_the_end_is_empty_and_a_bad_one_is_refused(client, address):
    assert client.get(f"{address}&from=99999").json() == {"steps": [], "next": None}
    assert client.get(f"{address}&from=-1").status_code == 400
