"""Files as people have them: what each game becomes, or why it cannot open."""

import io
import itertools
import json

import pytest

from games.engine import files, portable, records, registry, text_files
from games.engine.match import Match
from games.engine.selfplay import at_random, play_out

TO_PROMOTE = "h2h4 g7g5 h4g5 h7h6 g5h6 g8f6 h6h7 h8g8"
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
        ("1. h4 g5 2. hg h6 3. gh Кf6 4. h7 Лg8 5. hgФ 1-0", f"{TO_PROMOTE} h7g8q resign"),
        ("1. h4 g5 2. hg h6 3. gh Nf6 4. h7 Rg8 5. hgN", f"{TO_PROMOTE} h7g8n"),
        ("1. h4 g5 2. hg h6 3. gh Nf6 4. h7 Rg8 5. hxg8N", f"{TO_PROMOTE} h7g8n"),
        ("1. h4 g5 2. hg h6 3. gh Кf6 4. h7 Лg8 5. h:g(Л)!", f"{TO_PROMOTE} h7g8r"),
        ("1. h4 g5 2. hg h6 3. gh Nf6 4. h7 Rg8 5. hgq", f"{TO_PROMOTE} h7g8q"),
        (
            "1. e4N d5⁉ 2. edN Δ Nf6!N □ 3. Nf3⇆ → e6 !N 4. d4↑ +/-",
            "e2e4 d7d5 e4d5 g8f6 g1f3 e7e6 d2d4",
        ),
        ("1. cd4N ± fg5□", "c3-d4 f6-g5"),
        ("1. d4 h6 2. d5 c5 3. dxc6ep bc", "d2d4 h7h6 d4d5 c7c5 d5c6 b7c6"),
        ("1. d4 h6 2. d5 c5 3. dc ep", "d2d4 h7h6 d4d5 c7c5 d5c6"),
        ("1. e4 [1. d4 d5 (1... f5 [1... g6]) 1-0] 1... c5", "e2e4 c7c5"),
        ("1. e4\n[White is better after 1. d4]\nc5", "e2e4 c7c5"),
        ("Партия [из архива\n1. e4 c5", "e2e4 c7c5"),
        ("[pgn]1. e4 c5[/pgn]", "e2e4 c7c5"),
        ('[PGN][White "Ли"]\n1. cd4 fg5 *[/PGN]', "c3-d4 f6-g5"),
        ("```\n1. e4 c5\n```", "e2e4 c7c5"),
        ("1. cd4 fe5 2. d:f6 * g:e5 *\n3. gh4 *\nba5 *", "c3-d4 f6-e5 d4:f6 g7:e5 g3-h4 b6-a5"),
        ("1. 22-18 * 11-16 1-0", "c3-d4 f6-g5 resign"),
        ("1. e4 * Better is d4 :)", "e2e4"),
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
        ("1. 11-15 23-19 2. 8-11", "English draughts"),
        ("Белые: 31, 37, 42. Черные: 12, 18.", "international draughts"),
        ("Белые: a1, c3.\n1. cd4", "listed pieces"),
        ("Белые: a1, ферзь c3. Черные: h8.\n1. ab2", "listed pieces"),
        ("1. e4 d5 зевок ed", "not a chess move"),
        ("1. e4 [1. d4)", "“)” is not part"),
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


@pytest.mark.parametrize(
    ("text", "fen", "log"),
    [
        ("Белые: c3, g3. Черные: f6, h6.\n1. cd4 fg5", "W:Wc3,g3:Bf6,h6", "c3-d4 f6-g5"),
        (
            "№ 7. Белые: с3, дамка е1 (2); чёрные: Дh8, f6 (2). 1... fg5",
            "B:Wc3,Ke1:BKh8,f6",
            "f6-g5",
        ),
        ("Белые: a1,\nc3. Черные: f6,\nh6.\n1. cd4", "W:Wa1,c3:Bf6,h6", "c3-d4"),
        ("Ход черных\nWhite: kings a1, c1\nBlack: h6", "B:WKa1,Kc1:Bh6", ""),
        ("Белые: c3\nЧерные: h6\nБелые начинают и выигрывают.\n1. cd4", "W:Wc3:Bh6", "c3-d4"),
        (
            "Белые: Крe1, Лh1, пп. a2, b2. Черные: Крe8, Кb8.\n1. 0-0",
            "1n2k3/8/8/8/8/8/PP6/4K2R w K - 0 1",
            "e1g1",
        ),
    ],
)
def test_a_game_starts_from_the_pieces_that_a_book_lists(text, fen, log):
    [record] = opened(text)
    assert (record["options"], played(record)) == ({"fen": fen}, log)


@pytest.mark.parametrize(
    ("text", "loser"),
    [
        ('[Result "0-1"] [Termination "Abandoned"] 1. e4 0-1', 0),
        ('[Result "1-0"] [Termination "Li won - game abandoned"] 1. cd4', 1),
        *((f'[Result "{signs}"]\n\n{signs}', 1) for signs in ("+--", "+/-", "+:-")),
        *((f'[White "Ли"]\n\n{signs}', 0) for signs in ("--+", "-/+", "-:+")),
    ],
)
def test_a_player_who_left_or_forfeited_did_not_resign(text, loser):
    [record] = opened(text)
    assert record["log"][-1] == {"table": "abandon", "seat": loser}
    assert records.outcome(record).due.places[loser] == 2


@pytest.mark.parametrize("between", ["\n", " "])
@pytest.mark.parametrize("tag", ['[White "Ли]', '[White Ли"]', "[White Ли]", "[White «Ли»]"])
def test_a_tag_that_lacks_a_quote_spoils_nothing(tag, between):
    [record] = opened(between.join([tag, '[Black "Ким"]', '[Result "0-1"\n', "1. e4"]))
    assert (record["players"], played(record)) == (["Ли", "Ким"], "e2e4 resign")


@pytest.mark.parametrize("name", ["[«Ладья»] Ли", 'Ли"] [Black "x', "Ли\\", "{Ли} (1. e4)"])
def test_any_name_that_the_site_exports_comes_back(name):
    game = {"format": 1, "game": "chess", "seats": 2, "log": [{"seat": 0, "move": "e2e4"}]}
    [record] = opened(registry.find("chess").notation.write(game, {"names": [name, "Ким"]}))
    assert (record["players"], record["log"]) == ([name, "Ким"], game["log"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1251"])
@pytest.mark.parametrize("name", ["?", "Иванов"])
def test_russian_moves_open_in_every_encoding(encoding, name):
    [record] = opened(f'[White "{name}"]\n1. Кf3 Кc6 2. Кc3 Лb8', encoding)
    assert (record["players"][0], played(record)) == (name, "g1f3 b8c6 b1c3 a8b8")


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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be", "cp1251"])
@pytest.mark.parametrize("shift", ["", " "])
def test_a_large_file_is_sampled_where_its_russian_is(monkeypatch, encoding, shift):
    monkeypatch.setattr(text_files, "SAMPLE_BYTES", 256)
    monkeypatch.setattr(text_files, "BLOCK_BYTES", 64)
    late = '[White "Иванов"]\n1. e4 {' + shift + "Сильный ход, белые занимают центр" * 20 + "} *\n"
    text = '[White "A"]\n1. e4 *\n' * 60 + late
    assert len(text_files.sample_of(io.BytesIO(text.encode(encoding)))) <= 512
    assert opened(text, encoding)[-1]["players"][0] == "Иванов"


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
