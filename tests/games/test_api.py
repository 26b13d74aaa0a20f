"""The HTTP contract."""

import pytest
from django.db import OperationalError
from django.test import Client

from games.engine import records
from games.models import Move, Table
from games.tables import rows
from tests.tables import (
    browser_of,
    guest,
    open_table,
    people,
    play_to_the_end,
    post,
    program_of,
    sitting,
)

pytestmark = pytest.mark.django_db


def new_program():
    answer = Client().post("/api/v1/guests")
    assert answer.status_code == 201
    return Client(
        headers={"authorization": f"Bearer {answer.json()['token']}", "accept-language": "en"}
    )


def error_of(answer):
    assert answer.json()["message"]
    return answer.status_code, answer.json()["error"]


@pytest.fixture
def pair():
    first, second = new_program(), new_program()
    created = post(first, "/tables", game="kon", seats=2)
    assert (created.status_code, created.json()["status"]) == (201, "waiting")
    return first, second, post(second, f"/tables/{created.json()['id']}/join").json()


def test_two_programs_play_a_whole_game_whose_record_passes_the_referee(pair):
    *programs, table = pair
    path = f"/tables/{table['id']}"
    assert (table["seat"], table["url"]) == (1, f"http://testserver/t/{table['id']}/")
    assert error_of(programs[0].get(f"/api/v1{path}/record")) == (403, "forbidden")
    while table["status"] == "playing":
        answer = post(
            programs[table["turn"][0]],
            f"{path}/moves",
            seq=table["seq"],
            move="flip" if table["turn"][0] else "stop",
        )
        assert answer.json()["seq"] == table["seq"] + 1
        table = answer.json()
    assert table["places"] == [1, 2]
    assert records.outcome(Client().get(f"/api/v1{path}/record").json()).due.places == [1, 2]


def test_joining_twice_keeps_the_seat_and_a_third_player_may_only_watch(pair):
    _first, second, table = pair
    again = post(second, f"/tables/{table['id']}/join").json()
    assert (again["seat"], again["seq"]) == (1, table["seq"])
    assert error_of(post(new_program(), f"/tables/{table['id']}/join")) == (409, "table_full")
    watched = Client().get(f"/api/v1/tables/{table['id']}").json()
    assert (watched["seat"], watched["legal"], watched["view"]["hand"]) == (None, [], [])


@pytest.mark.parametrize(
    ("who", "body", "expected"),
    [
        (0, {"move": "play XX"}, (422, "illegal_move")),
        (0, {"move": "flip\0"}, (422, "illegal_move")),
        (1, {"move": "flip"}, (422, "illegal_move")),
        (0, {"move": "flip", "seq": 0}, (409, "stale")),
        (0, {"move": "nonsense", "seq": 10**15}, (409, "stale")),
        (0, {"move": "flip", "seq": "2"}, (400, "bad_request")),
        (0, {"move": ["flip"]}, (400, "bad_request")),
        (0, {"move": "x" * 20_000}, (413, "too_large")),
        (2, {"move": "flip"}, (403, "forbidden")),
        (3, {"move": "flip"}, (401, "unauthenticated")),
    ],
)
def test_a_bad_move_gets_its_error_and_leaves_the_table_untouched(pair, who, body, expected):
    *programs, table = pair
    sender = [*programs, new_program(), Client()][who]
    answer = post(sender, f"/tables/{table['id']}/moves", **{"seq": table["seq"]} | body)
    assert error_of(answer) == expected
    assert (Table.objects.get().seq, Move.objects.count()) == (table["seq"], 1)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"game": "poker"}, "kon, durak"),
        ({"seats": 7}, "from 2 to 6"),
        ({"bots": ["easy", "easy"]}, "more bots"),
        ({"bots": ["genius"]}, "easy, medium"),
        ({"options": {"chips": 101}}, "from 1 to 100"),
        ({"turn_seconds": 0}, "A turn lasts"),
        ({"bank_seconds": 60}, "board games"),
        ({"game": "durak", "one_device": True}, "nothing hidden"),
        ({"one_device": True, "bots": ["easy"]}, "two people or more"),
        ({"one_device": True, "turn_seconds": 30}, "has no clock"),
        ({"names": ["Маша"]}, "Names are for"),
        ({"game": "chess", "options": {"fen": "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1"}}, "already over"),
    ],
)
def test_a_table_that_cannot_be_is_refused_with_the_cause(body, cause):
    answer = post(new_program(), "/tables", **{"game": "kon", "seats": 2} | body)
    assert error_of(answer) == (400, "bad_request")
    assert cause in answer.json()["message"]
    assert not Table.objects.exists()


def test_bots_take_the_last_seats_and_there_is_no_clock_against_them():
    table = post(new_program(), "/tables", game="kon", seats=3, bots=["easy", "bully"]).json()
    assert [player["bot"] for player in table["players"]] == [None, "easy", "bully"]
    assert (table["status"], table["turn_seconds"]) == ("playing", None)


def test_what_is_missing_or_unreadable_is_answered_in_json():
    program = new_program()
    assert error_of(program.get("/api/v1/tables/AAAAAAAAAAAA")) == (404, "not_found")
    assert error_of(program.get("/api/v1/tables/%00")) == (404, "not_found")
    assert error_of(program.get("/api/v1/nothing")) == (404, "not_found")
    assert error_of(program.get("/api/v1/guests")) == (405, "method_not_allowed")
    for text in ("{", "[" * 5000, "[]", "null"):
        assert error_of(program.post("/api/v1/tables", text, "application/json"))[0] == 400
    unknown = Client(headers={"authorization": "Bearer kon_x"})
    assert error_of(post(unknown, "/tables", game="kon", seats=2)) == (401, "unauthenticated")


def test_a_session_needs_its_csrf_token():
    strict = Client(enforce_csrf_checks=True)
    strict.force_login(guest().user)
    assert error_of(post(strict, "/tables", game="kon", seats=2)) == (403, "forbidden")


def test_a_flood_is_told_when_to_come_back(settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"guests": (2, 10**9)}
    answers = [Client().post("/api/v1/guests") for _ in range(3)]
    assert [answer.status_code for answer in answers] == [201, 201, 429]
    assert int(answers[2]["Retry-After"]) > 0
    settings.RATE_LIMITS_ON = False
    assert Client().post("/api/v1/guests").status_code == 201


def test_a_player_has_only_so_many_unfinished_tables(settings):
    settings.MOST_OPEN_TABLES, program = 2, new_program()
    statuses = [post(program, "/tables", game="kon", seats=2).status_code for _ in range(3)]
    assert statuses == [201, 201, 429]


def test_a_failed_commit_is_503_with_nothing_half_written_and_the_move_can_be_resent(
    pair, monkeypatch
):
    first, _second, table = pair

    def fail(statements, write=rows.write):
        write(statements)
        raise OperationalError

    def send():
        return post(first, f"/tables/{table['id']}/moves", seq=table["seq"], move="flip")

    with monkeypatch.context() as patch:
        patch.setattr(rows, "write", fail)
        assert error_of(send()) == (503, "unavailable")
        assert send()["Retry-After"] == "1"
    assert send().json()["seq"] == table["seq"] + 1


def test_a_token_is_refused_in_ranked_games():
    players = people(2)
    program = program_of(players[0])
    assert error_of(post(program, "/tables", game="kon", seats=2, ranked=True)) == (
        403,
        "forbidden",
    )
    code = open_table(players, ranked=True)
    for answer in (
        post(program, f"/tables/{code}/moves", seq=sitting(code).table.seq, move="flip"),
        post(program, f"/tables/{code}/join"),
        program.get(f"/api/v1/tables/{code}"),
    ):
        assert error_of(answer) == (403, "forbidden")


def test_hints_are_for_unranked_games():
    players = people(2)
    friendly, ranked = open_table(players), open_table(players, ranked=True)
    advice = post(browser_of(players[0]), f"/tables/{friendly}/hint").json()
    assert advice["move"] in sitting(friendly).match.legal(0)
    assert error_of(post(browser_of(players[0]), f"/tables/{ranked}/hint")) == (403, "forbidden")


def test_the_seed_opens_only_with_the_end_even_where_nothing_else_is_hidden():
    code = open_table(people(2), "nardy", seed="f" * 64)
    assert "seed" not in Client().get(f"/api/v1/tables/{code}/record").json()
    code = open_table([guest()], bots=["easy"], seed="f" * 64)
    play_to_the_end(code)
    assert Client().get(f"/api/v1/tables/{code}/record").json()["seed"] == "f" * 64
