"""What a result tells of its game, and the one page for a replay and its review."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone, translation

from background import pool, queue
from background.pool import Priority
from benchmarks.stories import record_of
from core import work
from core.problems import Problem
from games.actions import acts
from games.analysis import glance, marks, review_queue, reviews, story
from games.engine import registry
from games.models import Accuracy, Analysis, Table
from games.rules.chess.review import ChessJudge
from games.rules.sudoku.search import solutions
from tests.games.test_reviews import Dogmatist
from tests.tables import browser_of, open_table, people, play, play_to_the_end, sitting, tick

pytestmark = pytest.mark.django_db
LATE_FOOLS_MATE = ("b2b3", "a7a6", "f2f3", "e7e5", "g2g4", "d8h4")


@pytest.fixture(autouse=True)
def in_this_process(monkeypatch):
    monkeypatch.setattr(pool, "result", lambda _priority, _label, work, *given: work(*given))
    monkeypatch.setattr(type(registry.find("chess")), "judge", lambda _game: Dogmatist())


def told(code, player=None):
    client = browser_of(player) if player else Client(headers={"accept-language": "en"})
    return client.post(f"/t/{code}/story/").json()


def finished(code):
    table = Table.objects.get(code=code)
    return table, list(table.moves.order_by("index").values_list("entry", flat=True))


def mated(players=None):
    players = players or people(2)
    code = open_table(players, "chess")
    play(code, *LATE_FOOLS_MATE)
    return code, players


def test_a_players_asking_begins_the_review_and_each_side_gets_its_own_story():
    code, (white, black) = mated()
    assert told(code, white)["awaits"] == code
    queue.run_due()
    lost, won = told(code, white), told(code, black)
    assert lost["sentence"].startswith("One move lost this game")
    assert lost["moment"] == {
        "place": 5,
        "title": "Turning point: move 3",
        "text": "Chance: 50% → 10%",
    }
    assert won["sentence"] == "A clean win: no serious mistake, and 100% accuracy."
    assert told(code)["sentence"] == won["sentence"]
    assert (lost["awaits"], lost["link"]) == (None, f"http://testserver/t/{code}/replay/")


def test_a_result_stands_without_its_story_when_reviews_are_refused(monkeypatch):
    def refuse(*_asked):
        raise Problem("rate_limited", "The queue is full.")

    monkeypatch.setattr(review_queue, "take_place", refuse)
    code, (white, _black) = mated()
    answer = told(code, white)
    assert (answer["sentence"], answer["moment"], answer["awaits"]) == ("", None, None)


class Hasty(Dogmatist):
    """Its glance sees the mate only when it is on the board."""

    is_slow = True

    def glance(self, state, seat, legal):
        return 0.9 if state["moves"][-1] == "g2g4" else 0.5


@pytest.fixture
def hasty(monkeypatch):
    monkeypatch.setattr(type(registry.find("chess")), "judge", lambda _game: Hasty())


def test_a_quick_judges_story_is_the_review_itself():
    code, (white, _black) = mated()
    told(code, white)
    queue.run_due()
    assert Client().get(f"/api/v1/tables/{code}/review").status_code == 200
    assert Accuracy.objects.count() == 2


def test_a_slow_judges_story_weighs_no_move_until_the_review_is_asked_for(hasty):
    code, (white, _black) = mated()
    told(code, white)
    queue.run_due()
    glanced = told(code, white)
    assert glanced["sentence"] == "The outcome was long in doubt."
    assert glanced["moment"] == {
        "place": 5,
        "title": "Turning point: move 3",
        "text": "Chance: 50% → 0%",
    }
    assert not any("judged" in mark for mark in Analysis.objects.get().marks)
    assert not Accuracy.objects.exists()

    assert Client().get(f"/api/v1/tables/{code}/review").json() == {"done": 0, "total": 7}
    assert told(code, white) == glanced
    queue.run_due()
    assert told(code, white)["sentence"].startswith("One move lost this game")
    assert Accuracy.objects.count() == 2


def test_a_glance_does_not_wait_for_a_review_that_the_rival_has_asked_for(hasty, monkeypatch):
    def only_glances(priority, _label, job, *given):
        if priority != Priority.STORY:
            raise Problem("unavailable", "The pool is busy.")
        return job(*given)

    monkeypatch.setattr(pool, "result", only_glances)
    code, (white, black) = mated()
    assert browser_of(black).get(f"/api/v1/tables/{code}/review").status_code == 202
    key = told(code, white)["awaits"]
    queue.run_due()
    assert (reviews.progress(key)["ready"], reviews.progress(code)["ready"]) == (True, False)
    assert told(code, white)["moment"]["place"] == 5


def test_a_spectator_who_asks_first_gets_the_story_but_begins_nothing_for_an_old_game():
    old, fresh = (mated(players)[0] for players in [people(2)] * 2)
    Table.objects.filter(code=old).update(ended_at=timezone.now() - timedelta(hours=1))
    assert (told(old)["awaits"], Analysis.objects.count()) == (None, 0)
    assert told(fresh)["awaits"] == fresh


def test_a_move_that_was_taken_back_is_never_the_turning_moment():
    own, rivals = {"seat": 0, "move": "a"}, {"seat": 1, "move": "b"}
    ending = [{"table": "resign", "seat": 0}, {"table": "result", "places": [2, 1]}]
    log = [own, rivals] * 3 + [own, {"table": "undo", "seat": 0}, *ending]
    chances = list(enumerate([0.5, 0.5, 0.4, 0.4, 0.4, 0.4, 0.1, 0.4]))
    review = {"seat": 0, "chances": chances, "moves": [{"grade": "best"}] * 3}
    with translation.override("en"):
        sentence, swing = story.plot(log, review)
    assert ("40% chance" in sentence, swing.at) == (True, 2)


@pytest.mark.parametrize(("name", "seats"), [("durak", 3), ("nardy", 2)])
def test_a_glance_at_a_game_of_luck_has_the_reviews_own_chart_and_luck(name, seats):
    record = record_of(name, seats, 0)
    record["log"] = record["log"][:12]
    quick, whole = (marks.piece(record, is_glance=each).marks for each in (True, False))
    assert any("judged" in mark for mark in whole) and any("luck" in mark for mark in whole)
    assert quick == [{k: v for k, v in mark.items() if k != "judged"} for mark in whole]


def test_the_small_search_finds_where_a_queen_was_left_to_be_taken(monkeypatch):
    monkeypatch.setattr(type(registry.find("chess")), "judge", lambda _game: ChessJudge())
    players = people(2)
    code = open_table(players, "chess")
    play(code, "e2e4", "d7d5", "a2a3", "a7a6", "d1g4", "c8g4", "b2b3")
    acts.act(code, players[0], "resign")
    told(code, players[0])
    queue.run_due()
    assert told(code, players[0])["moment"]["place"] == 5


def test_hindsight_does_not_look_past_a_takeback():
    def chart(*log):
        marks = [{"chances": [chance, 1 - chance]} for chance in (0.5, 0.1, 0.6)]
        marks.insert(2, {})
        judge = {"name": "", "title": "", "version": 1, "splits_luck": False}
        found = glance.of_seat(marks, judge, [*log, {"table": "result", "places": [1, 2]}], 0)
        return [chance for _at, chance in found["chances"]]

    own, rivals = {"seat": 0, "move": "a"}, {"seat": 1, "move": "b"}
    assert chart(own, rivals, {"table": "offer", "seat": 0}, own) == [0.5, 0.6, 0.6]
    assert chart(own, rivals, {"table": "undo", "seat": 0}, own) == [0.1, 0.1, 0.6]


@pytest.mark.parametrize(
    ("result", "luck", "chances", "start"),
    [
        (1, 0.3, [0.5], "Luck did much for this win"),
        (1, 0.2, [0.5], "The play won"),
        (1, -0.2, [0.5], "A win in spite of bad luck"),
        (0, -0.3, [0.5], "It was mostly bad luck"),
        (0, -0.2, [0.5], "The other side's play decided"),
        (0, 0.2, [0.5], "The luck was good"),
        (0.5, 0.4, [0.5], "Luck helped to avoid a defeat"),
        (0.5, -0.4, [0.5], "No defeat, in spite of bad luck"),
        (0.5, 0.1, [0.5], "Luck was about even, and so was the play"),
        (0.5, None, [0.5], "A close game"),
        (1, None, [0.5, 0.1, 1], "A game saved: the chance had fallen to 10%"),
        (0, None, [0.5, 0.9, 0], "The win was near: the chance had reached 90%"),
        (0, None, [0.5, 0.1, 0], "The winner took a clear lead"),
        (1, None, [0.5, 0.6, 1], "The outcome was long in doubt"),
    ],
)
def test_a_glances_sentence_follows_the_chart_and_the_luck(result, luck, chances, start):
    split = luck and {"start": 0.5, "luck": luck}
    glanced = {"moves": [{"grade": None}] * 3, "split": split, "accuracy": None}
    with translation.override("en"):
        assert story.sentence(glanced, chances, result, has_left=False).startswith(start)


def test_a_glance_takes_nothing_from_its_players_share_but_a_review_does(hasty, monkeypatch):
    def charged(_priority, _label, job, *given):
        payers.append(work.current_payer())
        return job(*given)

    monkeypatch.setattr(pool, "result", charged)
    (code, (white, _black)), payers = mated(), []
    told(code, white)
    queue.run_due()
    browser_of(white).get(f"/api/v1/tables/{code}/review")
    queue.run_due()
    own = work.player(white.user.pk)
    assert payers[0].who
    assert not set(filter(None, payers[0])) & set(own)
    assert payers[-1].who == own.who


def test_stories_leave_room_for_reviews_that_are_asked_for(monkeypatch):
    monkeypatch.setattr(review_queue, "FOR_STORIES", 0)
    code, (white, _black) = mated()
    assert (told(code, white)["awaits"], Analysis.objects.count()) == (None, 0)
    assert Client().get(f"/api/v1/tables/{code}/review").status_code == 202


def test_a_game_in_play_has_no_story():
    players = people(2)
    code = open_table(players, "chess")
    assert browser_of(players[0]).post(f"/t/{code}/story/").status_code == 403


@pytest.mark.slow
def test_kon_is_told_by_rounds_and_a_resignation_is_never_the_turning_moment():
    players = people(2)
    code = open_table(players, options={"chips": 2, "ante_every": 1})
    play_to_the_end(code)
    told(code, players[0])
    queue.run_due()
    assert told(code, players[0])["moment"]["title"].startswith("Turning point: round ")

    code = open_table(players, "chess")
    play(code, "a2a3", "a7a6", "b2b3", "b7b6", "c2c3", "c7c6")
    acts.act(code, players[0], "resign")
    told(code, players[0])
    queue.run_due()
    answer = told(code, players[0])
    assert answer["sentence"] == "It ended early, with a 50% chance of winning still there."
    assert answer["moment"] is None


def test_a_game_given_up_at_once_has_no_turning_moment():
    players = people(2)
    code = open_table(players)
    acts.act(code, players[0], "resign")
    table, log = finished(code)
    review = {"seat": 0, "chances": [(0, 0.3)], "moves": []}
    assert story.of_review(table, log, review) == {"sentence": "", "moment": None}


def test_a_turning_deal_is_called_a_deal():
    code = open_table(people(2), options={"chips": 2, "ante_every": 1})
    play_to_the_end(code)
    table, log = finished(code)
    loser = log[-1]["places"].index(2)

    def text(at):
        review = {"seat": loser, "chances": [(at, 0.1)], "moves": []}
        with translation.override("en"):
            return story.of_review(table, log, review)["moment"]["text"]

    assert (text(0), text(1)) == ("The deal: chance 50% → 10%", "Chance: 50% → 10%")


def test_the_turning_moment_is_the_step_that_was_never_given_back():
    chances = list(enumerate([0.5, 0.05, 0.55, 0.2, 0.25, 0.1, 0.0]))
    assert story.turning_swing(0.5, chances, 0) == (3, 0.55, 0.2)
    assert story.turning_swing(0.5, list(enumerate([0.5, 0.51, 0.5])), 0.5) is None
    assert story.turning_swing(0.5, [], 1) is None


@pytest.mark.parametrize(
    ("result", "luck", "skill", "grade", "start"),
    [
        (1, 0.6, -0.2, "blunder", "This win owes more to luck"),
        (1, 0.4, 0.1, "best", "Luck helped"),
        (1, 0.14, 0.02, "best", "Luck helped"),
        (1, 0.1, 0.3, "mistake", "Good play won"),
        (1, -0.3, 0.3, "best", "A win in spite of bad luck"),
        (1, 0.0, -0.1, "mistake", "Luck was about even, and mistakes"),
        (0.5, 0.3, 0.1, "best", "A close game"),
        (1 / 3, -0.4, 0.1, "best", "Well played"),
        (0, -0.5, 0.1, "best", "Well played"),
        (0, -0.5, -0.1, "mistake", "Bad luck cost more"),
        (0, -0.2, -0.4, "blunder", "Mistakes decided"),
        (0, 0.3, 0.0, "best", "The luck was good"),
        (0, 0.0, 0.0, "best", "Luck was about even, and the other"),
    ],
)
def test_the_sentence_follows_luck_and_skill(result, luck, skill, grade, start):
    split = {"start": 0.5, "luck": luck, "skill": skill}
    review = {"moves": [{"grade": grade}] * 3, "split": split, "accuracy": 90}
    with translation.override("en"):
        assert story.sentence(review, [0.5], result, has_left=False).startswith(start)


def test_a_sudoku_turns_at_its_first_wrong_digit():
    (player,) = people(1)
    code = open_table([player], "sudoku")
    tick(code)
    puzzle = sitting(code).match.state["puzzle"]
    cell = puzzle.index(".")
    right, where = int(solutions(puzzle)[0][cell]), f"{cell // 9 + 1} {cell % 9 + 1}"
    play(code, f"set {where} {right}", f"set {where} {right % 9 + 1}")
    acts.act(code, player, "resign")
    moment = told(code, player)["moment"]
    assert (moment["place"], moment["text"]) == (3, "The first wrong digit")


def test_the_reviews_old_addresses_lead_to_the_replay_with_their_seat():
    code, _players = mated()
    assert Client().get(f"/t/{code}/review/").url == f"/t/{code}/replay/"
    page = Client().get(f"/t/{code}/review/1/", follow=True).context
    assert (page["setup"]["seat"], page["has_review"]) == (1, True)
    assert Client().get(f"/t/{code}/review/2/").status_code == 404
    assert Client().get(f"/t/{code}/replay/?seat=9").context["setup"]["seat"] == 0
