"""How the players of a stored game or an opened file appear in its replay."""

import pytest
from django.test import Client

from accounts.faces import Avatar
from games.tables import frames
from tests.tables import guest, open_table, sitting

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
