"""What a result tells of its game, and the one page for a replay and its review."""

import pytest
from django.test import Client
from django.utils import translation

from background import pool, queue
from core import work
from core.problems import Problem
from games.actions import acts
from games.analysis import review_queue, reviews, story
from games.engine import registry
from games.models import Analysis, Table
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
    assert (told(code)["awaits"], Analysis.objects.count()) == (None, 0)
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


def run_one_task():
    row = queue.claim()
    queue.record(row, queue.attempt(row))


def test_a_review_that_was_asked_for_overtakes_stories(monkeypatch):
    monkeypatch.setattr(reviews, "PIECE_SECONDS", 0)
    players = people(2)
    story_only, wanted = (mated(players)[0] for _game in range(2))
    for code in (story_only, wanted):
        told(code, players[0])
        run_one_task()
    assert Client().get(f"/api/v1/tables/{wanted}/review").status_code == 202
    while not reviews.progress(wanted)["ready"]:
        run_one_task()
    assert reviews.progress(story_only)["done"] == 1
    queue.run_due()
    assert told(story_only, players[0])["sentence"]


def test_in_a_crowd_a_story_gets_one_piece_and_its_review_goes_on_when_asked_for(monkeypatch):
    monkeypatch.setattr(reviews, "PIECE_SECONDS", 0)
    monkeypatch.setattr(reviews, "CROWDED", 0)
    code, (white, _black) = mated()
    told(code, white)
    assert queue.run_due() == 1
    assert reviews.progress(code) == {"done": 1, "total": 7, "ready": False, "failed": True}
    assert Client().get(f"/api/v1/tables/{code}/review").json() == {"done": 1, "total": 7}
    assert not reviews.progress(code)["failed"]
    queue.run_due()
    assert told(code, white)["sentence"].startswith("One move lost this game")


def test_a_story_takes_nothing_from_its_players_share_until_the_review_is_asked_for(monkeypatch):
    def charged(_priority, _label, job, *given):
        payers.append(work.current_payer())
        return job(*given)

    monkeypatch.setattr(reviews, "PIECE_SECONDS", 0)
    monkeypatch.setattr(pool, "result", charged)
    (code, (white, _black)), payers = mated(), []
    told(code, white)
    run_one_task()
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
