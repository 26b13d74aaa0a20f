"""Files as people have them: what each game becomes, or why it cannot open."""

import io
import itertools
import json

import pytest

from games.engine import files, portable, records, registry
from games.engine.match import Match
from games.engine.selfplay import at_random, play_out

ABOUT = {"names": ["Маша", "Петя"]}


def opened(text, encoding="utf-8"):
    """Each game's record, or its refusal."""
    found = []
    for game in files.listed(io.BytesIO(text.encode(encoding))):
        try:
            found.append(files.record_of(game))
        except records.BadRecord as bad:
            found.append(str(bad))
    return found


def played(record):
    return " ".join(entry.get("move") or entry["table"] for entry in record["log"])


@pytest.mark.parametrize(
    ("text", "log"),
    [
        ('[FEN "k7/7P/8/8/8/8/8/K7 w - - 0 1"] 1. h8(R)+ Kb7', "h7h8r a8b7"),
        ("Группа A1, дебют d4\nЛи — Ким\n1. d2-d4 Кg8-f6 Белые сдались.", "d2d4 g8f6 resign"),
        ("1. d4 d5 и черные сдались ввиду 2. c4", "d2d4 d7d5 resign"),
        ("1. d4 d5 1-0 ввиду 2. c4 e6", "d2d4 d7d5 resign"),
        ("1. d4 d5 Ничья", "d2d4 d7d5 draw"),
        ("1. d4 d5 and so on", "d2d4 d7d5"),
        ("1. c3-d4 f6-g5 2. d4 - c5 b6xd4 0-2", "c3-d4 f6-g5 d4-c5 b6:d4 resign"),
        ("1. cd4 fg5 2. dc5! b:d4* 3. е:с5 1-1", "c3-d4 f6-g5 d4-c5 b6:d4 e3:c5 draw"),
        ("1. 22-18 11-16 2. 18-14 09x18 *", "c3-d4 f6-g5 d4-c5 b6:d4"),
        ('[FEN "B:W21-23,K32:B1-4:H0:F1"] 1... 1-5 2. 32-28', "b8-a7 g1-h2"),
        ('[FEN "W:WKh8:Bf6,c5"] 1. h8:a7 2-0', "h8:d4:a7"),
        ('[FEN "W:WKh8:Bf6,c5"] 1. h8xd4xa7', "h8:d4:a7"),
        ('# мой экспорт\n{\n "format": 1, "game": "chess",\n "seats": 2, "log": []\n}\n', ""),
    ],
)
def test_a_game_opens_as_it_is_written(text, log):
    assert [played(record) for record in opened(text)] == [log]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[GameType "20"] 1. 31-27 *', "international draughts"),
        ("1. 32-28 18-23 2. 38-32", "international draughts"),
        ('[GameType "21"] 1. 11-15', "English draughts"),
        ("1. c3-d4 b6-b5", "1... b6-b5 is illegal"),
        ("1. cd4 z9", "not a draughts move"),
        ("1. e4 e5 2. Nf", "not a chess move"),
        ('[FEN "W:Wc1:Bb2,b4,d2,d4,d6"] 1. c1:e7', "more than one move fits"),
        ("Купить молока", "No game was found"),
        ('{"format": 1, "game": ', "not JSON"),
    ],
)
def test_a_refusal_names_the_right_kind_of_file(text, message):
    [refusal] = opened(text)
    assert message in refusal


@pytest.mark.parametrize(
    ("fen", "game"), [("4k3/8/8/8/8/8/8/R3K3 b - - 0 9", "chess"), ("B:Wc3:Bf6", "draughts")]
)
def test_a_position_alone_opens(fen, game):
    [record] = opened(f"{fen}\n")
    assert (record["game"], record["options"]) == (game, {"fen": fen})


@pytest.mark.parametrize("null", ["--", "Z0"])
def test_what_follows_a_null_move_is_analysis(null):
    [record] = opened(f"1. e4 {null} 2. Qh5")
    assert (played(record), record["note"]) == ("e2e4", portable.ANALYSIS_FOLLOWS)


@pytest.mark.parametrize("bad", ["1. e4 {never closed", "1. e4 (1. d4", "1. e5", "1. e4 ]"])
def test_a_bad_game_spoils_no_other(bad):
    bodies = ["1. e4 *", bad, "1. cd4 *", "1. d4 *"]
    found = opened("".join(f'[White "{n}"]\n\n{body}\n\n' for n, body in enumerate(bodies)))
    assert found[1].startswith("Game 2, line 7" if bad != "1. e5" else "Game 2:")
    assert [played(found[n]) for n in (0, 2, 3)] == ["e2e4", "c3-d4", "d2d4"]


@pytest.mark.parametrize("indent", [None, 1])
def test_a_bad_record_spoils_no_other(indent):
    good = {"format": 1, "game": "chess", "seats": 2, "log": []}
    text = json.dumps(good, indent=indent)
    first, broken, last = opened(f"{text}\n{text[:-12]}\n{text}\n")
    assert (first, "not JSON" in broken, last) == (good, True, good)
    assert opened(json.dumps([good, good], indent=indent)) == [good, good]


@pytest.mark.parametrize(("name", "encoding"), [("Müller", "cp1252"), ("Ли", "cp1251")])
def test_names_survive_windows_code_pages(name, encoding):
    assert opened(f'[White "{name}"]\n1. e4', encoding)[0]["players"][0] == name


def test_a_file_past_the_limit_of_games_is_refused(monkeypatch):
    monkeypatch.setattr(files, "MOST_GAMES", 3)
    assert len(opened("1. e4 *\n" * 3)) == 3
    with pytest.raises(records.BadRecord, match="Split it"):
        opened("1. e4 *\n" * 4)


def written(game, fen, *log):
    record = {"format": 1, "game": game, "seats": 2, "options": {"fen": fen}, "log": list(log)}
    return registry.find(game).notation.write(record, ABOUT)


@pytest.mark.parametrize("kind", ["flag", "abandon"])
def test_a_draw_on_time_reopens_as_what_it_was(kind):
    entry = {"table": kind, "seat": 0}
    [record] = opened(written("chess", "4k3/8/8/8/8/8/8/R3K3 w - - 0 1", entry))
    assert record["log"] == [entry]
    assert records.outcome(record).position["ending"] == "flag_draw"


@pytest.mark.parametrize(
    ("fen", "move", "word"),
    [
        ("W:WKh8:Bf6,c5", "h8:d4:a7", "h8:a7"),
        ("W:Wc1:Bb2,b4,d2,d4", "c1:e3:c5:a3:c1", "c1:c1"),
        ("W:Wc1:Bb2,b4,d2,d4,d6", "c1:e3:c5:e7", "c1:e3:c5:e7"),
    ],
)
def test_pdn_gives_a_captures_path_only_where_its_ends_are_ambiguous(fen, move, word):
    assert written("draughts", fen, {"seat": 0, "move": move}).endswith(f"\n1. {word} *\n")


@pytest.mark.parametrize("seed", range(8))
def test_the_sites_own_pdn_opens(seed):
    steps = play_out(Match.begin(registry.find("draughts"), 2, {}), [at_random] * 2, str(seed))
    log, matches, _events = zip(*itertools.islice(steps, 200), strict=True)
    [record] = opened(written("draughts", "", *log))
    again = records.outcome(record)
    assert (again.state["board"], again.due) == (matches[-1].state["board"], matches[-1].due)
