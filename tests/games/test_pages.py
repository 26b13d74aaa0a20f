"""Home, invitations, replays and reviews, as pages."""

import json
import re

import pytest
from django.contrib.staticfiles import finders
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from accounts.models import User
from games.actions import acts
from games.models import Seat, Table
from tests.tables import browser_of, guest, open_table, people, play, play_to_the_end, sitting, tick

pytestmark = pytest.mark.django_db


def english():
    return Client(headers={"accept-language": "en"})


def test_one_tap_makes_a_guest_without_a_password_and_a_game_that_home_offers_later():
    visitor = english()
    table = visitor.post("/play/kon/").url
    assert not User.objects.get().has_usable_password()
    assert visitor.cookies["sessionid"]["max-age"] > 300 * 86_400
    assert f'href="{table}"' in visitor.get("/").text
    assert visitor.get(table).context["own"].index == 0


def test_a_link_preview_gets_a_title_and_a_picture_and_takes_no_seat():
    code = open_table([guest()], seats=2)
    page = english().get(f"/t/{code}/", headers={"user-agent": "TelegramBot"})
    assert re.search('og:title" content="Guest .* invites you to play: Kon"', page.text)
    picture = re.search(r'og:image" content="http://testserver/static/\w+/(.+?)"', page.text)[1]
    assert finders.find(picture)
    assert (User.objects.count(), Seat.objects.count()) == (1, 1)


def test_an_invitation_is_still_good_when_its_host_has_been_away(clock):
    host = guest()
    code = open_table([host], seats=2)
    clock.wait(3600)
    tick(code)
    english().post(f"/t/{code}/join/", {"nickname": "Petya"})
    assert [seat.name for seat in sitting(code).seats] == [host.user.name, "Petya"]
    assert browser_of(host).get(f"/api/v1/tables/{code}").json()["status"] == "playing"


def test_a_table_is_listed_only_if_its_creator_chooses():
    private, public = open_table([guest()], seats=2), open_table([guest()], seats=2, listed=True)
    page = english().get("/").text
    assert (private in page, public in page) == (False, True)


def test_the_host_may_fill_the_table_with_bots_and_then_has_no_clock():
    host = guest()
    code = open_table([host], seats=2)
    assert sitting(code).table.turn_seconds == 30
    table = acts.act(code, host, "add_bot", "hard").table
    assert (table.status, table.turn_seconds) == ("playing", None)


def test_the_host_may_take_a_bot_away_again():
    host = guest()
    code = open_table([host], seats=3, bots=["easy"])
    for index, left in (("0", 2), ("2", 1)):
        assert len(acts.act(code, host, "remove_bot", index).seats) == left


def test_a_guest_invited_to_a_ranked_table_is_offered_to_register():
    code = open_table(people(1), seats=2, ranked=True)
    page = english().get(f"/t/{code}/").text
    assert (f"/accounts/login/?next=/t/{code}/" in page, "Sit down" in page) == (True, False)


def test_the_form_keeps_what_was_typed_and_names_the_fault():
    fields = {
        "mode": "computer",
        "side": 0,
        "bot": "easy",
        "clock": "none",
        "option_fen": "8/8 junk",
    }
    page = english().post("/games/chess/", fields)
    assert page.status_code == 400
    assert "8/8 junk" in page.text
    assert "FEN" in page.context["form"].non_field_errors()[0]
    assert not Table.objects.exists()


def open_file(data):
    return english().post("/open/", {"file": SimpleUploadedFile("game", data)})


@pytest.mark.slow
def test_a_downloaded_record_opens_from_a_file_and_replays_the_same():
    code = open_table(people(2))
    play_to_the_end(code)
    record = english().get(f"/t/{code}/record.json").json()
    page = open_file(json.dumps(record, indent=2).replace("\n", "\r\n").encode("utf-16"))
    assert [player["name"] for player in page.context["setup"]["players"]] == ["Анна", "Борис"]
    from_file = english().post("/open/steps/?seat=1", record, "application/json").json()["steps"]
    stored = english().get(f"/t/{code}/steps/?seat=1").json()["steps"]
    assert [step["events"] for step in from_file] == [step["events"] for step in stored]
    record["log"][3]["move"] = "throw AS 7"
    wrong = open_file(json.dumps(record).encode())
    assert (wrong.status_code, "entry 3" in wrong.text) == (400, True)


def test_pgn_goes_out_and_comes_back_and_a_file_of_several_games_offers_a_choice():
    code = open_table(people(2), "chess")
    play(code, "f2f3", "e7e5", "g2g4", "d8h4")
    pgn = english().get(f"/t/{code}/record.pgn").text
    assert "1. f3 e5 2. g4 Qh4# 0-1" in pgn
    assert open_file(pgn.encode("cp1251")).context["setup"]["players"][0]["name"] == "Анна"
    choice = open_file(f"{pgn}\n{pgn}".encode("utf-8-sig")).context
    assert [game["names"] for game in choice["games"]] == ["Анна – Борис"] * 2
    assert english().get(f"/open/file/{choice['key']}/2/").context["game"].name == "chess"
