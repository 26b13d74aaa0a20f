"""Chess's expert exists while Stockfish does, and its tables outlive it."""

import pytest

from games.actions import acts
from ladder import bots
from tests.rules.chess.engines import fake_engine, no_engine
from tests.tables import browser_of, open_table, person, play, post, program_of, sitting, tick

__all__ = ["fake_engine", "no_engine"]
pytestmark = pytest.mark.django_db


def test_the_form_and_the_api_have_an_expert_only_with_the_program(fake_engine):
    anna = person("Анна")

    def offered():
        form = browser_of(anna).get("/games/chess/", follow=True)
        assert form.status_code == 200
        answer = post(program_of(anna), "/tables", game="chess", seats=2, bots=["expert"])
        return 'value="expert"' in form.text, answer.status_code < 300

    assert offered() == (False, False)
    fake_engine()
    assert offered() == (True, True)


def test_the_ladder_never_meets_the_expert(fake_engine):
    fake_engine()
    assert "expert" not in bots.measured("chess")
    order = {"game": "chess", "seats": 2, "bots": ["expert"], "rated": True}
    refused = post(program_of(person("Анна")), "/tables", **order)
    assert refused.status_code == 400
    assert "has no rating" in refused.text


def test_a_game_goes_on_opens_and_is_played_again_after_the_program_is_removed(
    fake_engine, monkeypatch, clock
):
    fake_engine()
    anna = person("Анна")
    code = open_table([anna], "chess", ["expert"])
    monkeypatch.setenv("KON_STOCKFISH", "off")
    play(code, "e2e4")
    clock.wait(5)
    tick(code)
    assert len(sitting(code).match.state["moves"]) == 2
    acts.act(code, anna, "resign")
    page = browser_of(anna).get(sitting(code).table.get_absolute_url())
    assert "Expert" in page.text
    again = acts.act(code, anna, "rematch")
    assert [seat.bot for seat in again.seats if seat.bot] == ["hard"]
