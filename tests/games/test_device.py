"""The server's side of games that a device plays."""

import json
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.test import Client

from accounts.marks import mark_of
from accounts.models import User
from core import limits, work
from games.actions import acts, batches, daily, endings
from games.engine import chance, referee, registry
from games.engine.cards import DECK_52
from games.engine.dealing import device_entry
from games.engine.match import Match
from games.jobs.cleanup import clean_up
from games.jobs.ended_games import count_ended_games
from games.models import Move, Table, site_date
from games.rules.sudoku.search import solutions
from games.tables import history
from games.tables.editing import editing
from games.tables.snapshot import find_table
from ladder import updates
from ladder.models import Result, Tally
from tests.tables import (
    PASSWORD,
    at_once,
    browser_of,
    frame,
    guest,
    log_of,
    open_table,
    person,
    play,
    post,
    tick,
)

pytestmark = pytest.mark.django_db
CODE, OTHER, SEED = "Metro0000001", "Metro0000002", "5e" * 32
KLONDIKE, SUDOKU = {"game": "klondike", "seed": SEED}, {"game": "sudoku", "seed": SEED}


def send(client, after, *entries, code=CODE, seconds=0, **more):
    body = {"after": after, "entries": entries, "seconds": seconds}
    return post(client, f"/tables/{code}/batches", **body, **more)


def solving(puzzle=None):
    puzzle = puzzle or device_entry(Match.begin(registry.find("sudoku"), 1, {}), SEED)["chance"]
    cells = enumerate(zip(puzzle, solutions(puzzle)[0], strict=True))
    return [f"set {at // 9 + 1} {at % 9 + 1} {digit}" for at, (was, digit) in cells if was == "."]


def stored():
    return list(Table.objects.values()), list(Move.objects.values())


def counted():
    count_ended_games()
    updates.keep_up()
    return list(Tally.objects.values_list("user", "played", "won", "best_seconds"))


@pytest.fixture
def anna():
    return person("Анна")


@pytest.fixture
def phone(anna):
    return browser_of(anna)


def test_a_batch_whose_answer_was_lost_is_acknowledged_again_and_changes_nothing(phone):
    first = send(phone, 0, "draw", "draw", "undo", start=KLONDIKE, seconds=4)
    before = stored()
    again = send(phone, 0, "draw", "draw", "undo", start=KLONDIKE, seconds=4)
    assert (again.status_code, again.json(), stored()) == (200, first.json(), before)
    assert send(phone, 1, "draw").json()["later"] == ["undo"]
    assert stored() == before
    assert send(phone, 2, "undo", "draw").json()["later"] == []
    assert len(log_of(CODE)) == 5


@pytest.mark.django_db(transaction=True)
def test_two_tabs_that_send_one_batch_at_once_store_it_once(anna):
    batch = batches.Batch(0, ["draw", "draw"], 1, batches.Start("klondike", seed=SEED))
    first, second = at_once(*[lambda: batches.store(CODE, anna, batch)] * 2)
    assert first == second
    assert len(log_of(CODE)) == 3


def test_batches_make_the_log_that_single_moves_make(anna, phone):
    entries = ["draw"] * 6 + ["undo", "draw"] + ["undo"] * 4 + ["draw", "undo", "undo", "resign"]
    send(phone, 0, *entries[:5], start=KLONDIKE)
    assert send(phone, 5, *entries[5:]).json()["later"] == ["result"]
    single = open_table([anna], "klondike", seed=SEED)
    for word in entries:
        play(single, word) if word == "draw" else acts.act(single, anna, word)
    batched, usual = (list(history.walk(find_table(code))) for code in (CODE, single))
    assert [position for _move, position in batched] == [position for _move, position in usual]
    assert [move.events for move, _at in batched[1:]] == [move.events for move, _at in usual[1:]]
    record = phone.get(f"/api/v1/tables/{CODE}/record").json()
    assert referee.verdict(json.dumps(record))["ok"]
    assert record["log"][0]["chance"] == chance.draw(chance.Shuffle(DECK_52), record["seed"], 0)


@pytest.mark.parametrize(
    ("after", "entries", "status", "cause"),
    [
        (2, ["draw", "move AS 9"], 422, "Entry 4: A move in Klondike looks like"),
        (2, ["undo"] * 3, 422, "Entry 5: There is no move to take back."),
        (2, ["resign", "draw"], 422, "Entry 4: The game is over."),
        (2, ["abort"], 422, "Entry 3: A move in Klondike looks like"),
        (2, ["ход"], 422, "A move is a short line"),
        (1, ["undo", "draw"], 409, "gone on differently elsewhere"),
        (3, ["draw"], 409, "have not been stored"),
        (2, ["draw"] * 501, 413, "at most 500 entries"),
        (19_900, ["draw"], 413, "at most 19900 entries"),
        (-1, ["draw"], 400, "after"),
    ],
)
def test_a_bad_batch_is_refused_with_its_cause_and_the_game_is_untouched(
    phone, after, entries, status, cause
):
    send(phone, 0, "draw", "draw", start=KLONDIKE)
    before, answer = stored(), send(phone, after, *entries, seconds=99)
    assert (answer.status_code, stored()) == (status, before)
    assert cause in answer.json()["message"]


@pytest.mark.parametrize(
    "start",
    [
        {"game": "kon", "seed": SEED},
        {"game": "klondike"},
        {"game": "klondike", "seed": "12"},
        {"game": "klondike", "seed": SEED, "options": {"draw": 2}},
        {"game": "klondike", "repeats": OTHER, "deal": " ".join(DECK_52)},
        {"game": "spider", "seed": SEED},
    ],
)
def test_a_game_that_cannot_start_or_whose_first_batch_is_illegal_leaves_no_table(phone, start):
    assert send(phone, 0, "draw", start=start).status_code in (400, 422)
    assert stored() == ([], [])


def test_nobody_else_gets_the_deal_or_sends_moves_and_one_players_moves_never_go_to_another(
    anna, phone
):
    send(phone, 0, "draw", start=KLONDIKE, player=mark_of(anna.user))
    boris, before = browser_of(person("Борис")), stored()
    assert boris.get(f"/api/v1/tables/{CODE}/deal").status_code == 404
    assert boris.get(f"/t/{CODE}/").context["setup"]["device"] is None
    assert send(boris, 1, "draw", start=KLONDIKE).status_code == 404
    annas = send(boris, 0, "draw", code=OTHER, start=KLONDIKE, player=mark_of(anna.user))
    assert (annas.status_code, stored()) == (401, before)
    assert phone.get(f"/api/v1/tables/{CODE}/deal").json()["entries"] == ["draw"]


@pytest.mark.parametrize("as_guest", [False, True])
def test_todays_puzzle_stays_with_the_server_and_has_no_practice_copy(anna, phone, as_guest):
    first = guest() if as_guest else anna
    table = daily.start(first, registry.find("sudoku"), site_date())
    tick(table.code)
    if as_guest:
        # Signing in to an old account makes the attempt a plain game.
        table.seats.update(user=anna.user)
        daily.hand_over(first.user, anna.user, is_new=False)
    puzzle, before = log_of(table.code)[0]["chance"], stored()
    assert phone.get(f"/t/{table.code}/").context["setup"]["device"] is None
    assert phone.get(f"/api/v1/tables/{table.code}/deal").status_code == 403
    assert send(phone, 0, *solving(puzzle), code=table.code).status_code == 403
    copy = {"game": "sudoku", "options": table.options, "repeats": table.code, "deal": puzzle}
    assert send(phone, 0, start=copy).status_code == 400
    assert stored() == before


def test_a_game_against_others_never_gives_its_deal(anna, phone):
    code = open_table([anna], "durak", bots=["easy"])
    assert phone.get(f"/api/v1/tables/{code}/deal").status_code == 403


def test_the_devices_time_is_the_results_and_the_statistics_and_a_repeat_is_practice(
    anna, phone, clock
):
    moves = solving()
    send(phone, 0, moves[0], start=SUDOKU, seconds=5)
    clock.wait(8 * 3600)
    for _twice in range(2):
        send(phone, 1, *moves[1:], seconds=187)
    assert send(phone, len(moves), seconds=500).json()["seconds"] == frame(CODE)["elapsed"] == 187
    copy = {"game": "sudoku", "options": {"level": "easy"}, "repeats": CODE}
    copy["deal"] = log_of(CODE)[0]["chance"]
    assert send(phone, 0, *moves, code=OTHER, start=copy, seconds=9).json()["later"] == ["result"]
    assert counted() == [(anna.user.pk, 1, 1, 187)]


def test_a_game_that_was_begun_or_ended_without_a_device_keeps_the_servers_time(anna, phone, clock):
    code = open_table([anna], "sudoku")
    tick(code)
    first, second, *rest = solving(log_of(code)[0]["chance"])
    play(code, first)
    clock.wait(600)
    assert send(phone, 1, second, code=code, seconds=3).json()["seconds"] == 600
    clock.wait(100)
    play(code, *rest)
    assert counted() == [(anna.user.pk, 1, 1, 700)]


def test_clean_up_leaves_a_game_to_its_device_for_a_year(anna, phone, clock):
    send(phone, 0, "draw", start=KLONDIKE)
    unheld = open_table([anna], "spider")
    clock.wait(timedelta(days=45).total_seconds())
    clean_up()
    assert (find_table(CODE).status, find_table(unheld).status) == ("playing", "aborted")
    assert send(phone, 1, "draw").status_code == 200
    clock.wait(timedelta(days=366).total_seconds())
    clean_up()
    assert send(browser_of(anna), 2).json()["later"] == ["close", "result"]


def test_the_solo_page_is_the_same_for_everybody_and_looking_makes_no_user(phone):
    nobody = Client(headers={"accept-language": "en"})
    page = nobody.get("/solo/")
    assert page.content == phone.get("/solo/").content
    assert "csrftoken" in nobody.get("/solo/player/").cookies
    assert (User.objects.count(), Table.objects.count()) == (1, 0)


def test_the_player_cookie_follows_a_guest_who_registers_and_their_wins_count_once(no_limits):
    device = Client()
    for _twice in range(2):
        device.post("/solo/player/")
    assert device.cookies["player"].value == mark_of(User.objects.get(is_guest=True))
    send(device, 0, *solving(), start=SUDOKU, seconds=60)
    device.post("/accounts/signup/", {"username": "Вера", "password1": PASSWORD})
    vera = User.objects.get(username="Вера")
    assert device.cookies["player"].value == mark_of(vera)
    for code in (CODE, OTHER, OTHER):
        answer = send(device, 0, *solving(), code=code, start=SUDOKU, seconds=70)
        assert answer.json()["later"] == ["result"]
    assert counted() == [(vera.pk, 2, 2, 60)]
    assert Result.objects.count() == 2
    device.post("/accounts/logout/")
    assert device.cookies["player"].value == ""


def test_a_win_takes_up_a_game_that_another_device_gave_up_and_counts_once(anna, phone):
    wrong, *_rest = moves = solving()
    send(phone, 0, wrong, "resign", start=SUDOKU, seconds=5)
    assert counted() == [(anna.user.pk, 1, 0, None)]
    assert send(phone, 3, "resume", "undo", *moves[:9], seconds=70).status_code == 200
    assert updates.rebuild() == (1, 0)
    assert send(phone, 14, *moves[9:], seconds=70).json()["later"] == ["result"]
    assert counted() == [(anna.user.pk, 1, 1, 70)]
    assert list(Result.objects.values_list("place", "left")) == [(1, False)]
    assert updates.rebuild() == (1, 0)
    assert referee.verdict(json.dumps(history.record(find_table(CODE))))["places"] == [1]
    again = send(phone, len(moves) + 6, "resume")
    assert again.json()["error"] == "stale"


def test_a_device_cannot_resume_what_a_moderator_aborted(phone):
    send(phone, 0, "draw", start=KLONDIKE)
    with editing(CODE) as edit:
        endings.abort(edit)
    assert send(phone, 3, "resume").json()["error"] == "stale"


def test_a_long_batch_is_stored_in_slices_and_not_at_all_if_an_entry_is_bad(monkeypatch):
    monkeypatch.setattr(batches, "SLICE", 3)
    client, entries = browser_of(guest()), [*["draw"] * 4, *["undo"] * 5, "draw", "resign"]
    send(client, 0, "draw", start=KLONDIKE)
    before = stored()
    assert send(client, 1, *entries[:-1], "nonsense").status_code == 422
    assert stored() == before
    for _time in range(2):
        assert send(client, 1, *entries).json()["later"] == ["result"]
    assert client.get(f"/api/v1/tables/{CODE}/deal").json()["entries"][1:-1] == entries


def test_a_day_stores_only_so_many_entries_and_the_rest_go_later(settings, monkeypatch):
    most, today = batches.ENTRIES_FOR_A_TABLE + 3, SimpleNamespace(time=lambda: 600.0)
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"device_entries": (most, 86_400)}
    monkeypatch.setattr(limits, "time", today)
    client = browser_of(guest())
    for _time in range(2):
        assert send(client, 0, "draw", "draw", "draw", start=KLONDIKE).status_code == 200
    before, refused = stored(), send(client, 3, "draw")
    assert (refused.status_code, refused["Retry-After"]) == (429, "85800")
    assert "stay on this device" in refused.json()["message"] and stored() == before
    assert send(browser_of(guest()), 0, "draw", code=OTHER, start=KLONDIKE).status_code == 200
    today.time = lambda: 87_000.0
    assert send(client, 3, "draw").status_code == 200


def test_the_guests_of_one_address_share_a_days_entries(settings):
    settings.ADDRESS_SHARES = 1
    most = batches.ENTRIES_FOR_A_TABLE + 1
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"device_entries": (most, 10**10)}
    with work.billing(work.REQUESTS, work.stranger("203.0.113.7")):
        answers = [
            send(browser_of(guest()), 0, "draw", code=code, start=KLONDIKE)
            for code in (CODE, OTHER)
        ]
    assert [answer.status_code for answer in answers] == [200, 429]
