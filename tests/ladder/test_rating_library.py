"""A rebuild rates all history again, so the library must keep giving these very numbers."""

import pytest

from ladder.ledger import MODEL


@pytest.mark.parametrize(
    ("places", "mus"),
    [
        ([1, 2, 3, 4], [34.714593, 32.000448, 18.851808, 22.909299]),
        # openskill has a step that would give tied players one change. Today it does nothing.
        ([1, 2, 2, 4], [34.714593, 31.496112, 20.867985, 22.909299]),
    ],
)
def test_openskill_rates_as_it_did_when_the_stored_games_were_played(places, mus):
    before = [(25, 25 / 3), (32, 3), (18, 6), (27, 5)]
    teams = [[MODEL.rating(mu, sigma)] for mu, sigma in before]
    rated = [player for (player,) in MODEL.rate(teams, ranks=[float(place) for place in places])]
    assert [player.mu for player in rated] == pytest.approx(mus, abs=1e-6)
    assert [player.sigma for player in rated] == pytest.approx(
        [7.042737, 2.96901, 5.62846, 4.74805], abs=1e-6
    )
