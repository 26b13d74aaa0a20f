"""Ranks, and what shows of a rating before and after it has settled."""

import pytest
from django.utils.html import strip_tags

from konsite.environment import ASSETS
from ladder import ranks
from ladder.ledger import Ledger
from ladder.models import ComputerRating, Rating
from tests.ladder.test_ratings import count
from tests.tables import browser_of, people, ranked_game


@pytest.mark.parametrize(
    ("shown", "rank", "percent", "to_go"),
    [(-50, "apprentice", 0, 1350), (1449, "regular", 99, 1), (1450, "adept", 0, 150)],
)
def test_a_settled_rating_has_a_rank_and_a_way_to_the_next(shown, rank, percent, to_go):
    standing = ranks.standing_of(Rating(shown=shown, provisional=False))
    assert (standing.rank.key, standing.percent, standing.points_to_go) == (rank, percent, to_go)


def test_the_top_rank_has_no_next_and_every_rank_has_its_emblem():
    assert ranks.standing_of(Rating(shown=2500, provisional=False)).next is None
    assert all((ASSETS / "static" / rank.emblem).exists() for rank in ranks.RANKS)


def test_the_progress_of_settling_grows_with_every_game():
    ledger, percents = Ledger(), []
    for rival in range(2, 30):
        count(ledger, [1, rival], [1 + rival % 2, 2 - rival % 2])
        if (row := ledger.ratings["kon", "", 1]).provisional:
            percents.append(ranks.standing_of(Rating(**row._asdict())).percent)
    assert percents == sorted(set(percents))
    assert (len(percents) < 20, percents[-1] > 90) == (True, True)
    assert ranks.standing_of(ComputerRating(sigma=3, games=4, provisional=True)).percent == 40


@pytest.mark.django_db
@pytest.mark.slow
def test_no_page_shows_a_ratings_number_until_it_has_settled(monkeypatch):
    anna, boris = people(2)
    browser = browser_of(anna)

    def pages(code):
        paths = (f"/t/{code}/changes/", "/players/Анна/", "/ladder/kon/", "/my-games/")
        return [strip_tags(browser.get(path).text) for path in paths]

    *shown, history = pages(ranked_game(anna, boris))
    assert all("settling" in page and "1566" not in page for page in shown)
    assert "+66" not in history

    monkeypatch.setattr("ladder.ledger.CERTAIN_SIGMA", 9)
    ranked_game(anna, boris)
    dialog, profile, ladder, history = pages(ranked_game(anna, boris))
    latest = anna.user.results.latest("entry")
    assert f"Ace {latest.rating} +{latest.change}" in dialog
    assert f"{1750 - latest.rating} more to “Virtuoso”" in profile
    assert f"{latest.rating}Ace" in ladder
    assert f"+{latest.change}" in history
