import io
import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import files, records, referee, registry
from games.engine.cards import DECK_36
from tests.harness.site import ROOT

DEAL = {"chance": " ".join(DECK_36)}


def record(*log, **fields):
    return {"format": 1, "game": "kon", "seats": 2, "log": list(log)} | fields


def verdict(*log, **fields):
    return referee.verdict(json.dumps(record(*log, **fields)))


def test_the_verdict_has_the_legal_moves_and_each_seats_view():
    answer = verdict(DEAL, {"seat": 0, "move": "play 7S", "comment": "ignored"}, extra=1)
    assert (answer["ok"], answer["over"], answer["chance_due"]) == (True, False, False)
    assert "throw JS 0" in answer["legal"]["1"]
    assert [view["hand"] for view in answer["views"]] == [["6S", "8S"], ["9S", "TS", "JS"]]
    assert answer["views"][0]["sums"] == [7, 0]


@pytest.mark.parametrize(
    ("log", "fields", "at", "cause"),
    [
        ([DEAL, {"seat": 1, "move": "flip"}], {}, 1, "not your turn"),
        ([DEAL, {"seat": 0, "move": "throw 7S 1"}], {}, 1, "can be thrown"),
        ([DEAL, {"seat": True, "move": "flip"}], {}, 1, "seat must be"),
        ([DEAL, DEAL], {}, 1, "move is due"),
        ([{"chance": "6S 6S"}], {}, 0, "exactly the 36"),
        ([DEAL, {"table": "dance"}], {}, 1, "dance"),
        ([DEAL, {"table": "undo", "seat": 0}], {}, 1, "taken back"),
        ([DEAL, {"table": "result", "places": [1, 2]}], {}, 1, "stated result"),
        ([DEAL, 5], {}, 1, "JSON object"),
        ([], {"options": {"jokers": True}}, None, "jokers"),
        ([], {"options": {"chips": 0}}, None, "from 1 to 100"),
        ([], {"options": {"chips": True}}, None, "whole number"),
        ([], {"seats": 7}, None, "from 2 to 6"),
        ([], {"game": "poker"}, None, "kon, durak"),
        ([], {"rules": 99}, None, "99"),
        ([], {"format": 2}, None, "format 1"),
    ],
)
def test_a_bad_record_gets_its_place_and_cause(log, fields, at, cause):
    answer = verdict(*log, **fields)
    assert (answer["ok"], answer["at"]) == (False, at)
    assert cause in answer["message"]


def test_leavers_are_placed_last_and_the_earliest_lowest():
    leave = [{"table": "resign", "seat": seat} for seat in (2, 0)]
    assert verdict(DEAL, *leave, seats=3)["places"] == [2, 1, 3]
    assert verdict(DEAL, leave[0], seats=3)["over"] is False


def test_an_aborted_game_is_over_without_places():
    answer = verdict(DEAL, {"table": "abort"})
    assert (answer["over"], answer["places"], answer["legal"]) == (True, None, {})


def test_a_program_can_converse_with_the_referee_and_it_needs_no_set_up(tmp_path):
    command = [sys.executable, "manage.py", "referee", "--bot", "hard"]
    environment = {"KON_DATA_DIR": str(tmp_path / "data"), "DATABASE_URL": "nonsense"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=ROOT, env=environment, **pipes) as process:
        answers = []
        for line in ("not json", json.dumps(record(DEAL))):
            print(line, file=process.stdin, flush=True)
            answers.append(json.loads(process.stdout.readline()))
        process.stdin.close()
    assert [answer["ok"] for answer in answers] == [False, True]
    assert answers[1]["advice"]["0"] in answers[1]["legal"]["0"]
    assert process.returncode == 1
    assert not (tmp_path / "data").exists()


def records_in(data):
    return [files.record_of(game) for game in files.listed(io.BytesIO(data))]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1251"])
@pytest.mark.parametrize("indent", [None, 2])
def test_a_record_opens_however_it_was_saved(tmp_path, encoding, indent):
    saved = record(DEAL, players=["Маша", "Петя"])
    text = json.dumps(saved, indent=indent, ensure_ascii=False).replace("\n", "\r\n") + "\r\n"
    (tmp_path / "game.json").write_bytes(text.encode(encoding))
    out = io.StringIO()
    assert referee.run(str(tmp_path / "game.json"), None, out) == 0
    assert json.loads(out.getvalue()) == verdict(DEAL)
    assert records_in(text.encode(encoding)) == [saved]


def test_every_line_of_a_file_gets_its_own_verdict(tmp_path):
    good = json.dumps(record(DEAL)).encode()
    bad = [b"{", good[:30], b"note \x98\x81", b"[" + good + b"]", b"x" * 2_000_005]
    (tmp_path / "games").write_bytes(b"".join(line + b"\n\n" + good + b"\n" for line in bad))
    out = io.StringIO()
    assert referee.run(str(tmp_path / "games"), None, out) == 1
    assert [json.loads(line)["ok"] for line in out.getvalue().splitlines()] == [False, True] * 5


@pytest.mark.parametrize("text", ["[" * 100_000, "9" * 5000, " " * 2_000_001 + "{}"], ids=len)
def test_input_past_the_limits_is_refused(text):
    assert referee.verdict(text)["ok"] is False


anything = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 7) | st.floats() | st.text(max_size=12),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3)
    ),
    max_leaves=6,
)
entries = st.dictionaries(
    st.sampled_from(["seat", "move", "chance", "table", "places"]),
    anything | st.sampled_from(["resign", "undo", "result", "resume", "flip", "e2e4", "6 1"]),
    max_size=3,
)
options = st.dictionaries(
    st.sampled_from(["fen", "variant", "chips", "level"]), anything, max_size=1
)


@settings(derandomize=True, deadline=None, database=None, max_examples=400)
@given(
    st.sampled_from(registry.names()) | anything,
    st.integers(1, 2),
    options,
    st.lists(entries, max_size=3),
)
def test_no_record_crashes_the_referee(game, seats, options, log):
    answer = verdict(*log, game=game, seats=seats, options=options)
    assert answer["ok"] or answer["message"]


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.binary(max_size=40) | st.text('[]{}()"1.e4 O-0*;$\\\n', max_size=40).map(str.encode))
def test_no_file_crashes_the_reader(data):
    try:
        assert all(referee.verdict(json.dumps(game))["ok"] for game in records_in(data))
    except records.BadRecord as bad:
        assert str(bad)
