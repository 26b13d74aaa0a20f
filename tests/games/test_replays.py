"""How the players of a stored game or an opened file appear in its replay."""

from datetime import UTC, datetime

import pytest
from django.test import Client

from accounts.faces import Avatar
from games.models import Table
from games.tables import frames
from tests.tables import browser_of, guest, open_table, sitting

pytestmark = pytest.mark.django_db


def test_a_replay_shows_the_faces_and_characters_of_the_table():
    code = open_table([guest()], "chess", seats=2, bots=["easy"])
    shown = Client().get(f"/t/{code}/replay/").context["setup"]["players"]
    for player, live in zip(shown, frames.players(sitting(code)), strict=True):
        assert (player["face"], player["character"]) == (live["face"], live["character"])
    assert shown[1]["character"]


def test_the_players_of_a_file_get_different_faces():
    shown = Client().post("/open/", {"text": "1. e4 e5"}).context["setup"]["players"]
    assert len({player["face"] for player in shown} & set(Avatar.values)) == 2


def test_exports_carry_the_tables_names_and_the_players_date():
    player = guest()
    code = open_table([player], "chess", bots=["hard"])
    Table.objects.filter(code=code).update(created_at=datetime(2026, 3, 8, 22, tzinfo=UTC))
    client = browser_of(player)
    host, bot = client.get(f"/api/v1/tables/{code}").json()["players"]
    pgn, record = (client.get(f"/t/{code}/record.{kind}") for kind in ("pgn", "json"))
    assert record.json()["players"] == [host["name"], bot["character"]]
    assert record.json()["date"] == "2026-03-09T01:00:00+03:00"
    assert f'[Black "{bot["character"]}"]' in pgn.text and '[Date "2026.03.09"]' in pgn.text
