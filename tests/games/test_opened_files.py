"""The list of a collection, how long it is kept, and positions for new tables."""

import errno
import os
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from background import pool
from games import opened_files
from games.engine import files
from games.models import OpenedFile, OpenedPiece, Table
from games.views import replay

pytestmark = pytest.mark.django_db
COLLECTION = "".join(
    f'[White "Пётр {n}"]\n[Black "<i>Ли</i>"]\n\n1. {"e5" if n == 2 else "e4"} *\n\n'
    for n in range(1, 26)
)


@pytest.fixture
def visitor(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return Client(headers={"accept-language": "en"})


def upload(visitor, text):
    return visitor.post("/open/", {"file": SimpleUploadedFile("week.pgn", text.encode())})


def numbers(page):
    return [game["number"] for game in page.context["games"]]


def test_a_collection_is_paged_searched_and_opened(visitor):
    first = upload(visitor, COLLECTION)
    address = f"/open/file/{first.context['key']}/"
    assert numbers(first) == list(range(1, 21))
    assert "Game 2: the move 1. e5 is illegal." in first.text
    assert "2. Пётр 2 – &lt;i&gt;Ли" in first.text
    assert (f"{address}1/" in first.text, f"{address}2/" in first.text) == (True, False)
    assert numbers(visitor.get(address, {"page": 2})) == list(range(21, 26))
    assert numbers(visitor.get(address, {"q": "петр 5"})) == [5, 15, 25]
    assert visitor.get(f"{address}25/").context["setup"]["players"][0]["name"] == "Пётр 25"
    assert [visitor.get(f"{address}{n}/").status_code for n in (2, 26)] == [400, 404]


def test_a_collection_is_forgotten_and_nothing_else_is_kept(visitor, tmp_path, monkeypatch):
    key = upload(visitor, COLLECTION).context["key"]
    assert [upload(visitor, text).status_code for text in ("1. e4", "1. e5", "")] == [200, 400, 400]
    [kept] = (tmp_path / "opened").iterdir()
    os.utime(kept, (0, 0))
    assert "no longer kept" in visitor.get(f"/open/file/{key}/").text
    opened_files.forget_old()
    assert not kept.exists()
    monkeypatch.setattr(files, "LARGEST_COLLECTION", 100)
    assert upload(visitor, COLLECTION).status_code == 413


@pytest.mark.parametrize(
    ("fen", "message"),
    [
        ("4k3/8/8/8/8/PPPP4/PPPPPPPP/4K3 w - - 0 1", "at most 8 pawns"),
        ("4k3/8/8/8/8/8/PPPPPPPP/QQ2K3 w - - 0 1", "more pieces than"),
        ("R3k2R/8/3N4/8/8/8/4Q3/4K3 b - - 0 1", "given this check"),
    ],
)
def test_an_impossible_position_gets_no_table_but_its_games_open(visitor, fen, message):
    fields = {"mode": "computer", "side": 0, "bot": "easy", "clock": "none", "option_fen": fen}
    assert message in visitor.post("/games/chess/", fields).text
    assert not Table.objects.exists()
    assert upload(visitor, fen).context["setup"]["options"]["fen"] == fen


def test_a_position_without_moves_is_offered_for_play_and_not_for_review(visitor):
    position, game = (upload(visitor, text).text for text in ("7k/8/8/8/8/8/8/KR6 w", "1. e4"))
    assert ("Play from this position" in position, "open-review" in position) == (True, False)
    assert ("Play from this position" in game, "open-review" in game) == (False, True)
    # A tap before the game has loaded would be lost.
    assert 'id="open-review" disabled' in game and '"play-on" disabled' in position


def test_a_file_has_longer_to_be_read_than_a_bot_has_to_think(visitor, monkeypatch):
    monkeypatch.setattr(pool, "LIMIT_SECONDS", 0.0001)
    assert upload(visitor, COLLECTION).status_code == 200


def test_an_untouched_form_asks_for_a_file_and_does_not_call_it_empty(client):
    answer = client.post("/open/", {"text": " "})
    assert answer.status_code == 400 and "Выберите файл или вставьте" in answer.text


@pytest.mark.slow
def test_pasted_text_may_be_as_large_as_a_file(visitor, monkeypatch):
    text = f'[Event "Клуб"]\n1. e4 {{{"x" * 1_200_000}}} *\n' * 2
    assert numbers(visitor.post("/open/", {"text": text})) == [1, 2]
    monkeypatch.setattr(files, "LARGEST_COLLECTION", 100)
    refused = visitor.post("/open/", {"text": COLLECTION})
    assert (refused.status_code, refused.context["text"]) == (413, COLLECTION)


def no_room(*given, **named):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize("step", ["mkdir", "open"])
def test_a_full_disk_is_named_and_the_pasted_text_is_kept(visitor, monkeypatch, step):
    visitor.get("/open/")
    with monkeypatch.context() as full:
        full.setattr(Path, step, no_room)
        answer = visitor.post("/open/", {"text": "1. e4"})
    assert (answer.status_code, answer["Retry-After"]) == (503, "60")
    assert "no room for a file" in answer.text and answer.context["text"] == "1. e4"


def test_a_large_file_is_read_apart_from_single_games(visitor, monkeypatch):
    asked = []
    monkeypatch.setattr(replay, "LARGE_FILE_BYTES", len(COLLECTION) // 2)
    monkeypatch.setattr(
        pool, "result", lambda kind, _label, job, *given: asked.append(kind) or job(*given)
    )
    upload(visitor, COLLECTION)
    upload(visitor, "1. e4")
    assert asked == [pool.Priority.LARGE_FILE] * 2 + [pool.Priority.BACKGROUND] * 2


@pytest.fixture
def move_to(settings, tmp_path, monkeypatch):
    """Makes this process another machine of a site on PostgreSQL."""
    monkeypatch.setattr(opened_files, "is_shared", lambda: True)
    monkeypatch.setattr(opened_files, "PIECE_BYTES", 500)

    def move_to(machine):
        settings.DATA_DIR = tmp_path / machine
        settings.DATA_DIR.mkdir()

    return move_to


def test_a_collection_opens_on_another_machine_for_its_two_hours(visitor, move_to, clock):
    address = f"/open/file/{upload(visitor, COLLECTION).context['key']}/"
    upload(visitor, "1. e4")
    assert OpenedFile.objects.count() == 1
    move_to("second")
    assert numbers(visitor.get(address, {"page": 2})) == list(range(21, 26))
    move_to("third")
    clock.wait(opened_files.KEPT_SECONDS)
    assert visitor.get(address).status_code == 404
    opened_files.forget_old()
    assert not OpenedPiece.objects.exists()


def test_the_database_holds_only_so_many_collections(visitor, move_to, clock, monkeypatch):
    upload(visitor, COLLECTION)
    monkeypatch.setattr(opened_files, "MOST_BYTES", OpenedFile.objects.get().size + 1)
    move_to("second")
    clock.wait(1)
    newer = upload(visitor, COLLECTION).context["key"]
    assert OpenedFile.objects.get().key == newer
