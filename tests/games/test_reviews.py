"""Reviews: their queue, whose moves they judge, and when they are refused."""

import json
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.test import Client
from django_tasks_db.models import DBTaskResult

from background import pool, queue
from core import work
from core.line import Room
from games.actions import acts
from games.analysis import marks, report, review_queue, reviews, subjects
from games.engine import records, registry
from games.engine.review import Judge, Verdict, words
from games.models import Accuracy, Analysis
from games.tables import history
from games.tables.snapshot import find_table
from games.tables.wording import sentences
from tests.tables import (
    browser_of,
    frame,
    guest,
    open_table,
    pass_time,
    people,
    play,
    play_to_the_end,
    sitters,
    sitting,
    tick,
)

pytestmark = pytest.mark.django_db
SHORT = {"chips": 2, "ante_every": 1}
FOOLS_MATE = ("f2f3", "e7e5", "g2g4", "d8h4")
SPANISH = "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4 g8f6 e1g1 f8e7 f1e1 b7b5".split()  # noqa: SIM905


class Dogmatist(Judge):
    """It dislikes two moves, so that what the site makes of verdicts can be tested exactly."""

    name = title = "dogmatist"

    def weigh(self, state, seat, move):
        cost = {"g2g4": 0.4, "f2f3": 0.06, "d2d3": 0.01}.get(move, 0)
        return Verdict("a2a3" if cost else move, 0.5, cost)

    def reason(self, state, seat, move, verdict):
        return [words("Your king is bare."), words("It is mate.")]


@pytest.fixture(autouse=True)
def in_this_process(monkeypatch):
    monkeypatch.setattr(pool, "result", lambda _priority, _label, job, *given: job(*given))


@pytest.fixture
def dogmatist(monkeypatch):
    monkeypatch.setattr(type(registry.find("chess")), "judge", lambda _game: Dogmatist())


def send(client, action="", **body):
    return (client or Client(headers={"accept-language": "en"})).post(
        f"/review/{action}", body, content_type="application/json"
    )


def reviewed(code, seat=0, client=None):
    client, path = client or Client(), f"/api/v1/tables/{code}/review?seat={seat}"
    client.get(path)
    queue.run_due()
    answer = client.get(path)
    assert answer.status_code == 200, answer.text
    return answer.json()


def mated():
    players = people(2)
    code = open_table(players, "chess")
    play(code, *FOOLS_MATE)
    return code, players


@pytest.mark.slow
def test_a_review_is_made_in_pieces_is_stored_and_adds_up(monkeypatch):
    monkeypatch.setattr(reviews, "PIECE_SECONDS", 0)
    code = open_table(people(2), options=SHORT)
    path = f"/api/v1/tables/{code}/review?seat=1"
    assert Client().get(path).status_code == 403
    ended, progress = play_to_the_end(code), []
    while (answer := Client().get(path)).status_code == 202:
        progress.append(answer.json()["done"])
        row = queue.claim()
        queue.record(row, queue.attempt(row))
        assert DBTaskResult.objects.ready().count() <= 1
    assert len(progress) > 2 and progress == sorted(set(progress))
    review, log = answer.json(), history.record(ended.table)["log"]
    mine = [(at, e["move"]) for at, e in enumerate(log) if "move" in e and e["seat"] == 1]
    assert [(move["at"], move["move"]) for move in review["moves"]] == mine
    assert all(0 <= move["cost"] <= 1 for move in review["moves"])
    assert all(move["reason"] for move in review["moves"] if marks.is_mistake(move["grade"]))
    total = sum(review["split"][part] for part in ("start", "luck", "skill", "rivals"))
    assert total == pytest.approx(int(ended.seats[1].place == 1), abs=0.001)
    assert Analysis.objects.get().marks == marks.piece(history.record(ended.table)).marks
    assert Client().get(path.replace("=1", "=2")).status_code == 400
    assert Client().get(path.replace("=1", "=0")).status_code == 200


def test_mistakes_are_graded_charted_and_explained_to_their_maker_alone(dogmatist):
    code, (white, black) = mated()
    own, others = (reviewed(code, 0, browser_of(player)) for player in (white, black))
    assert [(m["at"], m["cost"], m["grade"], m["move_notation"]) for m in own["moves"]] == [
        (0, 0.06, "inaccuracy", "f3"),
        (2, 0.4, "blunder", "g4"),
    ]
    assert own["accuracy"] == 27
    assert [chance for _at, chance in own["chances"]][:4] == [0.44, 0.5, 0.1, 0]
    assert (own["own"], own["moves"][1]["reason"]) == (True, "Your king is bare. It is mate.")
    assert (others["own"], others["moves"][1]["reason"]) == (False, "It is mate.")
    page = Client().get(white.user.get_absolute_url())
    assert [(game.name, mean) for game, mean in page.context["accuracy"]["games"]] == [
        ("chess", 27)
    ]


def test_a_move_that_was_taken_back_is_not_judged(dogmatist):
    white, black = players = people(2)
    code = open_table(players, "chess")
    play(code, "e2e4", "e7e5", "g2g4", "a7a6")
    acts.act(code, white, "undo")
    acts.act(code, black, "accept")
    play(code, "d2d4")
    acts.act(code, black, "resign")
    assert [move["move"] for move in reviewed(code)["moves"]] == ["e2e4", "d2d4"]
    assert [move["move"] for move in reviewed(code, 1)["moves"]] == ["e7e5"]


def test_the_clocks_and_a_stand_ins_moves_earn_no_accuracy(clock):
    players = people(2)
    code = open_table(players, turn_seconds=30, options={"chips": 6})
    play(code, "stop", "stop")
    while (now := sitting(code)).playing:
        if now.due_seats and now.due_seats[0].index == 1:
            play(code, "stop")
        else:
            pass_time(clock, code, 100, players)
    made = [e for e in history.record(now.table)["log"] if e.get("seat") == 0 and "move" in e]
    assert {entry.get("by") for entry in made} == {None, "clock", "stand-in"}
    assert [move["move"] for move in reviewed(code)["moves"]] == ["stop"]


def test_resigning_gives_up_the_chance_that_was_left():
    players = people(2)
    code = open_table(players)
    acts.act(code, players[0], "resign")
    loser, winner = reviewed(code), reviewed(code, 1)
    assert (loser["accuracy"], loser["moves"]) == (None, [])
    assert loser["split"]["skill"] == -loser["chances"][0][1] < 0
    assert winner["split"]["skill"] == 0


def test_a_nardy_match_that_is_conceded_is_split_into_luck_and_play():
    white, black = people(2)
    code = open_table([white, black], "nardy", options={"variant": "short", "points": 3})
    while (now := sitting(code)).length < 9:
        play(code, now.match.legal(now.match.due.seats[0])[0]) if now.due_seats else tick(code)
    acts.act(code, white, "concede")
    acts.act(code, white, "concede")
    loser, winner = (reviewed(code, seat)["split"] for seat in (0, 1))
    assert loser["luck"] == -winner["luck"] != 0
    assert loser["skill"] < -0.3
    assert (loser["result"], winner["result"]) == (0, 1)


@pytest.mark.parametrize(
    ("move", "found", "cost"), [("e2e4", True, 0), ("d2d3", True, 0.01), ("g2g4", False, 0.4)]
)
def test_a_tried_move_is_found_if_it_is_nearly_the_best(dogmatist, move, found, cost):
    verdict = send(None, "attempt/", table=mated()[0], at=2, move=move).json()
    assert (verdict["found"], verdict["cost"], verdict["step"]["turn"]) == (found, cost, [1])


@pytest.mark.parametrize(
    ("action", "body", "status"),
    [
        ("attempt/", {"at": 2, "move": "e2e5"}, 422),
        ("attempt/", {"at": -1, "move": "e2e4"}, 400),
        ("attempt/", {"at": 4, "move": "e2e4"}, 400),
        ("attempt/", {"at": "2", "move": "e2e4"}, 400),
        ("", {"seat": 2}, 400),
        ("", {"seat": 0, "record": {"game": "chess"}}, 400),
        ("", {"seat": 0, "record": {"log": [{}] * 3001}}, 413),
        ("play-on/", {"length": 4, "seat": 0, "bot": "easy"}, 400),
        ("play-on/", {"length": 99, "seat": 0, "bot": "easy"}, 400),
        ("play-on/", {"length": 1, "seat": 2, "bot": "easy"}, 400),
        ("play-on/", {"length": 1, "seat": 0, "bot": "oracle"}, 400),
    ],
)
@pytest.mark.slow
def test_a_bad_request_is_refused(dogmatist, action, body, status):
    assert send(None, action, table=mated()[0], **body).status_code == status


def opened(text):
    return json.loads(Client().post("/open/", {"text": text}).context["setup"]["record"])


def test_a_files_game_is_reviewed_kept_without_names_and_forgotten(dogmatist, clock):
    record = opened('[White "Анна"]\n\n1. f3 e5 2. g4 Qh4# 0-1')
    assert send(None, record=record, seat=0).json()["review"] is None
    assert "Анна" not in json.dumps(Analysis.objects.get().record, ensure_ascii=False)
    queue.run_due()
    assert send(None, record=record, seat=0).json()["review"]["accuracy"] == 27
    assert Analysis.objects.get().record is None
    clock.wait((reviews.FILES_KEPT + timedelta(hours=1)).total_seconds())
    reviews.forget_files()
    assert not Analysis.objects.exists()


def help_given(**source):
    asks = {
        "": {"seat": 0},
        "attempt/": {"at": 0, "move": "d2d4"},
        "play-on/": {"length": 1, "seat": 0, "bot": "easy"},
    }
    return {send(None, action, **source, **body).status_code for action, body in asks.items()}


@pytest.mark.slow
def test_no_help_is_given_for_a_ranked_game_in_progress_or_a_copy_of_it(dogmatist, no_limits):
    code = open_table(people(2), "chess", ranked=True)
    play(code, *SPANISH[:2])
    early = opened(Client().get(f"/t/{code}/record.pgn").text)
    assert help_given(record=opened("1. e4 e5")) == {403}
    assert help_given(record=opened("1. e4 e5 2. d4")) == {200}
    play(code, *SPANISH[2:])
    friendly = open_table([player := guest()], "chess", seats=2, one_device=True)
    play(friendly, *SPANISH)
    assert browser_of(player).post(f"/api/v1/tables/{friendly}/hint").status_code == 403
    play(friendly, "a4b3")
    acts.act(friendly, player, "resign")
    copies = [{"table": code}, {"record": early}, {"table": friendly}]
    copies.append({"record": history.record(find_table(friendly)) | {"id": None}})
    assert [help_given(**copy) for copy in copies] == [{403}] * 4
    assert Client().get(f"/api/v1/tables/{code}/review?seat=0").status_code == 403
    page = Client().get(f"/t/{code}/replay/").context
    assert not page["has_review"] and not page["plays_on"]
    acts.act(code, sitters(code)[0], "resign")
    assert [help_given(**copy) for copy in copies] == [{200}] * 4


def test_a_rated_game_that_stands_still_bars_only_its_own_players(dogmatist, clock):
    (absent, rival), stranger = people(2), guest()
    code = open_table([absent, rival], "chess", ranked=True)
    play(code, *SPANISH)
    record = history.record(find_table(code)) | {"id": None}

    def answers(player):
        friendly = open_table([player], "chess", seats=2, one_device=True)
        play(friendly, *SPANISH)
        hint = browser_of(player).post(f"/api/v1/tables/{friendly}/hint")
        acts.act(friendly, player, "resign")
        table, file = (
            send(None, table=friendly, seat=0),
            send(browser_of(player), record=record, seat=0),
        )
        return {answer.status_code for answer in (hint, table, file)}

    clock.wait(1)
    assert answers(stranger) == {403}
    clock.wait(subjects.IDLE_AFTER.total_seconds() + 1)
    assert (answers(stranger), answers(absent)) == ({200}, {403})
    assert send(None, record=record | {"id": code}, seat=0).status_code == 403


class Sceptic(Dogmatist):
    name, supersedes, strictness = "sceptic", ("dogmatist",), 0


def judged_by(monkeypatch, judge):
    monkeypatch.setattr(type(registry.find("chess")), "judge", lambda _game: judge())


def test_a_review_is_made_again_by_a_better_judge_but_not_by_a_worse_one(dogmatist, monkeypatch):
    code, (white, _black) = mated()
    assert reviewed(code)["accuracy"] == 27
    for judge in (Sceptic, Dogmatist):
        judged_by(monkeypatch, judge)
        assert reviewed(code)["judge"]["name"] == "sceptic"
        assert Accuracy.objects.get(seat__user=white.user).percent == 100


def test_a_files_review_is_made_again_by_a_newer_version(dogmatist, monkeypatch):
    record = opened("1. f3 e5 2. g4 Qh4# 0-1")
    for version in (1, 2):
        monkeypatch.setattr(Dogmatist, "version", version)
        assert not send(None, record=record, seat=0).json()["ready"]
        queue.run_due()
        assert send(None, record=record, seat=0).json()["review"]["judge"]["version"] == version


def test_the_old_review_is_shown_while_a_new_one_cannot_be_begun(dogmatist, monkeypatch):
    code = mated()[0]
    reviewed(code)
    judged_by(monkeypatch, Sceptic)
    monkeypatch.setattr(review_queue, "UNDER_WAY", Room(everybody=0))
    assert reviewed(code)["judge"]["name"] == "dogmatist"


def test_a_better_judge_that_fails_is_tried_again_only_after_a_rest(monkeypatch, clock):
    code = mated()[0]
    judged_by(monkeypatch, Sceptic)
    with monkeypatch.context() as failing:
        failing.setattr(Sceptic, "luck", lambda judge, *_: setattr(judge, "name", "dogmatist"))
        assert reviewed(code)["judge"]["name"] == "dogmatist"
    assert reviewed(code)["judge"]["name"] == "dogmatist"
    clock.wait(reviews.FAILED_JUDGE_RESTS.total_seconds() + 1)
    assert reviewed(code)["judge"]["name"] == "sceptic"


def marked(count, accuracy, grade, chance=0.5, gain=0.0):
    move = {"seat": 0, "accuracy": accuracy, "grade": grade, "gain": gain}
    return [{"judged": move, "chances": [chance, 1 - chance]}] * count


def test_blunders_are_not_averaged_away():
    assert report.accuracy(marked(67, 1, "best") + marked(13, 0.25, "blunder"), 0) == 67
    assert report.accuracy(marked(39, 1, "best") + marked(1, 0, "blunder"), 0) == 82


def test_moves_in_a_decided_game_count_for_little():
    lost_early = marked(7, 1, "best") + marked(3, 0.25, "blunder")
    assert report.accuracy(lost_early, 0) == 53
    assert report.accuracy(lost_early + marked(50, 1, "best", chance=0.01), 0) == 62


@pytest.mark.parametrize(
    ("gain", "luck", "parts"),
    [
        (-0.3, 0.6, (0.231, -1, 0.269)),
        (-0.1, 0.25, (0.25, -0.6, -0.15)),
        (-0.2, 3, (1, -0.514, -0.986)),
    ],
)
def test_no_cause_of_a_result_outgrows_the_whole_game(gain, luck, parts):
    game = [*marked(6, 0.3, "blunder", gain=gain), {"luck": [luck, -luck], "chances": [0, 1]}]
    judge = {"name": "", "title": "", "version": 1, "splits_luck": True}
    split = report.of_seat(game, judge, 0, 2)["split"]
    causes = [split[name] for name in ("luck", "skill", "rivals")]
    assert causes == pytest.approx(parts, abs=0.001)
    assert split["start"] + sum(causes) == pytest.approx(split["result"], abs=0.001)


def test_one_visitor_cannot_fill_the_queue_and_asking_again_is_free(dogmatist, monkeypatch):
    monkeypatch.setattr(review_queue, "UNDER_WAY", Room(player=1, address=9, everybody=1))
    first, second, third = (opened(f"1. {move}") for move in ("e4", "d4", "c4"))
    asked = [send(None, record=record, seat=0).status_code for record in (first, first, second)]
    assert asked == [200, 200, 429]
    newcomers = [send(browser_of(guest()), record=r, seat=0).status_code for r in (second, third)]
    assert newcomers == [200, 429]
    assert DBTaskResult.objects.count() == 2
    queue.run_due()
    assert send(None, record=third, seat=0).status_code == 200


def test_the_reviews_of_one_who_has_spent_their_share_go_last(dogmatist, settings):
    settings.WORK_ALLOWANCES = settings.WORK_ALLOWANCES | {"thinking": 1}
    greedy = guest()
    work.THINKING.charge(work.player(greedy.user.pk), 1e12)
    send(browser_of(greedy), record=opened("1. e4"), seat=0)
    key = send(browser_of(guest()), record=opened("1. d4"), seat=0).json()["key"]
    row = queue.claim()
    queue.record(row, queue.attempt(row))
    assert [analysis.key for analysis in Analysis.objects.filter(ready=True)] == [key]


def test_a_new_judge_starts_again_and_a_repeated_task_does_nothing(dogmatist, monkeypatch):
    monkeypatch.setattr(reviews, "PIECE_SECONDS", 0)
    code = mated()[0]
    send(None, table=code, seat=0)
    reviews.judge_piece.enqueue(Analysis.objects.get().pk, 0)
    for _task in range(2):
        row = queue.claim()
        queue.record(row, queue.attempt(row))
    assert Analysis.objects.get().done == 1
    monkeypatch.setattr(Dogmatist, "version", 2)
    monkeypatch.setattr(Dogmatist, "strictness", 0)
    review = reviewed(code)
    assert (review["judge"]["version"], review["accuracy"]) == (2, 100)


def test_a_judge_that_fails_is_reported_and_asked_again_later(dogmatist, monkeypatch, clock):
    code = mated()[0]
    with monkeypatch.context() as broken:
        broken.setattr(Dogmatist, "weigh", lambda *_given: {}[0])
        send(None, table=code, seat=0)
        queue.run_due()
    assert reviews.progress(code)["failed"]
    assert Client().get(f"/api/v1/tables/{code}/review").status_code == 503
    clock.wait(61)
    assert reviewed(code)["accuracy"] == 27


@pytest.mark.parametrize("name", [g.name for g in registry.every() if g.allows_playing_on])
def test_a_game_played_on_starts_at_the_position_and_passes_the_referee(name):
    players = people(2)
    code = open_table(players, name)
    while (now := sitting(code)).length < 9:
        play(code, now.match.legal(now.match.due.seats[0])[0]) if now.due_seats else tick(code)
    acts.act(code, players[0], "resign")
    steps = marks.steps_of(history.record(find_table(code)))
    at = max(at for at, step in enumerate(steps) if "move" in step.entry)
    seat, me = steps[at].entry["seat"], guest()
    url = send(browser_of(me), "play-on/", table=code, length=at, seat=seat, bot="easy").json()[
        "url"
    ]
    new = url.split("/")[2]
    assert sitting(new).match.state == steps[at].before.state
    assert frame(new, me)["seat"] == seat and "undo" not in frame(new, me)["can"]
    play(new, steps[at].entry["move"])
    tick(new)
    acts.act(new, me, "resign")
    record = Client().get(f"{url}record.json").json()
    assert records.outcome(record).due.places == [s.place for s in sitting(new).seats]
    assert [entry["by"] for entry in record["log"][:at]] == ["copy"] * at
    assert not sitting(new).policy.in_statistics


def test_a_name_and_a_move_go_into_a_sentence_as_they_are():
    told = words("%(move)s %(gain)s %(seat)s", move="c3-d4", gain=-6, seat=1)
    assert sentences([told], ["", "K -1"]) == "c3-d4 −6 K -1"


def test_an_accuracy_kept_by_an_earlier_release_is_worked_out_again(dogmatist):
    reviewed(mated()[0])
    Accuracy.objects.update(percent=46)
    import_module("games.migrations.0015_accuracy_again").work_out_again(apps, None)
    assert sorted(Accuracy.objects.values_list("percent", flat=True)) == [27, 100]
