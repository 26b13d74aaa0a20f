"""The terms of each award, on games that are counted in memory."""

from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from games.engine import chance, registry
from games.engine.match import Match
from games.engine.options import complete
from ladder.awards import feats, podium
from ladder.facts import Computer, Facts
from ladder.ledger import Ledger, RatingRow

START = datetime(2026, 3, 2, 9, tzinfo=UTC)
ME = 1


def count(ledger, rival, *, won=True, ending=None, day=0, on=None, kind=None, result=(), **facts):
    """One game of two in which the rival is a person's id or a bot's name, or a game for one."""
    bot, at = isinstance(rival, str), START + timedelta(days=day)
    closing = {
        "places": [1] if rival is None else [1, 2] if won else [2, 1],
        "ending": ending,
        "leavers": [int(won)] if ending else [],
        "moves": [30, 30],
        "figures": [{}, {}],
    }
    kind = kind or ("casual" if rival is None else "rated" if bot else "ranked")
    fields = {
        "entry": len(ledger.results),
        "annulled": False,
        "game": "kon",
        "kind": kind,
        "ladder": "kon" if kind == "ranked" else "",
        "variant": "",
        "day": on,
        "started_at": at,
        "ended_at": at,
        "users": {0: ME} if bot or rival is None else {0: ME, 1: rival},
        "result": closing | dict(result),
        "computer": Computer("kon", {1: 1500}, None) if kind == "rated" else None,
        "bots": [rival] if bot else [],
    }
    ledger.count(Facts(**fields | facts))
    return {key for user, key in ledger.awards if user == ME}


def test_easy_bots_all_night_earn_luck_and_diligence_but_nothing_that_rests_on_merit():
    ledger, found = Ledger(), {"0": ["golden", "honour", "toppler"]}
    for _game in range(200):
        earned = count(ledger, "easy", feats=found)
    assert earned == {"first-game", "first-win", "golden", "games-10", "games-100"}


def test_a_program_that_plays_all_week_earns_no_feat_and_no_streak():
    ledger = Ledger()
    for day in range(10):
        earned = count(ledger, "hard", day=day, kind="casual", programs=[0], feats={"0": ["ochko"]})
    assert earned == {"first-game", "first-win"}


def test_an_accomplice_who_resigns_long_games_all_month_gives_nothing_that_rests_on_merit():
    ledger = Ledger()
    for number in range(300):
        earned = count(ledger, 2, ending="resign", day=number // 20 * 2, feats={"0": ["toppler"]})
    assert earned == {"first-game", "first-win", "company", "games-10", "games-100"}
    assert podium.winners(ledger.ratings, "2026-04", ()) == {}


def test_wins_over_different_people_earn_the_run_the_rivals_and_at_last_the_rank():
    ledger = Ledger()
    steps = [count(ledger, rival) for rival in range(2, 40)]
    assert steps[4] - steps[3] == {"wins-5", "rivals-5"}
    assert "ace" in steps[-1] - steps[9]


def test_a_loss_ends_a_run_of_wins_and_only_a_strong_bot_short_circuits():
    ledger = Ledger()
    for won in (True, True, False, True, True, True, True):
        earned = count(ledger, "medium+40", won=won)
    assert not {"wins-5", "machine"} & earned
    assert count(ledger, "hard") - earned == {"wins-5", "machine"}


@pytest.mark.parametrize(("goal", "key"), [(3, "days-3"), (7, "days-7"), (30, "days-30")])
def test_a_streak_needs_every_day_in_whatever_order_they_are_counted(goal, key):
    ledger = Ledger()
    for day in (-2, 0, 0, *range(2, goal)):
        assert key not in count(ledger, 2, day=day)
    assert key in count(ledger, 2, day=1)


def test_a_game_that_a_device_timed_adds_no_day():
    ledger = Ledger()
    for day in range(3):
        earned = count(ledger, None, day=day, game="klondike", variant="{}", result={"seconds": 1})
    assert earned == {"first-game", "first-win", "patience"}


@pytest.mark.parametrize(
    ("game", "variant", "feat"),
    [
        ("spider", "{}", set()),
        ("spider", '{"suits":2}', {"web"}),
        ("sudoku", '{"level":"medium"}', set()),
        ("sudoku", '{"level":"hard"}', {"nine"}),
    ],
)
def test_a_game_for_one_must_be_hard_enough(game, variant, feat):
    assert count(Ledger(), None, game=game, variant=variant) == {"first-game", "first-win"} | feat


def test_the_game_of_the_day_earns_no_feat():
    ledger = Ledger()
    count(ledger, "hard", kind="daily", feats={"0": ["golden"]}, on=START.date())
    assert {key for _user, key in ledger.awards} == {"first-game", "first-win", "daily"}


def test_nine_different_games_and_a_tournament_are_first_steps():
    ledger = Ledger()
    steps = [count(ledger, 2, kind="swiss", game=name) for name in registry.names()[:9]]
    assert "tournament" in steps[0]
    assert steps[-1] - steps[-2] == {"all-games"}


def test_the_podium_takes_settled_ratings_of_closed_months_and_shares_equal_places():
    shown = {1: 1700, 2: 1600, 3: 1550, 4: 1550, 5: 1500}
    rows = {("kon", "2026-03", u): RatingRow(shown=n, provisional=False) for u, n in shown.items()}
    rows["kon", "2026-03", 6] = RatingRow(shown=1900)
    assert podium.winners(rows, "2026-03", ()) == {}
    assert set(podium.winners(rows, "2026-04", {2})) == {
        (1, "champion"),
        *((user, "podium") for user in (1, 3, 4)),
    }


def random_game(name, seed):
    """Its options, its log, and the state after each entry."""
    game, rng = registry.find(name), Random(seed)
    options = complete(game.options, game.presets[0].options)
    match, log, states = Match.begin(game, 2, options), [], []
    while not match.over:
        if match.due.chance:
            entry = {"chance": chance.draw(match.due.chance, f"{seed:064x}", len(log), [])}
        else:
            seat = match.due.seats[0]
            entry = {"seat": seat, "move": rng.choice(match.legal(seat))}
        match, events = match.after(entry)
        log.append(feats.Logged("person", entry, events))
        states.append(match.state)
    return options, [*log, feats.Logged("house", match.result(), [])], states


def test_kons_feats_agree_with_the_states_of_real_games():
    seen = set()
    for seed in range(60):
        options, log, states = random_game("kon", seed)
        found, result = feats.find("kon", options, log), log[-1].entry
        for seat, figures in enumerate(result["figures"]):
            was_broke = any(state["opening_chips"][seat] == 0 for state in states)
            terms = {
                "golden": figures["golden"],
                "honour": was_broke and result["places"][seat] == 1,
                "ochko": figures["ochko"],
                "toppler": figures["toppled"] >= 3,
            }
            assert found.get(str(seat), []) == [key for key, met in terms.items() if met]
            seen.update(found.get(str(seat), []))
    assert seen >= {"honour", "ochko"}


def found_in(game, *events, actor="person", acts=()):
    log = [
        feats.Logged(actor, {"seat": 0, "move": ""}, list(events)),
        *(feats.Logged("person", {"table": act, "seat": 0}, []) for act in acts),
        feats.Logged("house", {"places": [1, 2]}, []),
    ]
    return feats.find(game, {"chips": 4}, log).get("0", [])


def event(kind, seat=0, **fields):
    return {"type": kind, "seat": seat, **fields}


DOUBLE, PLAIN = event("roll", dice=[4, 4]), event("roll", dice=[4, 1])
DURAK = event("pickup", 1), event("end", durak=1)
TRIPLE = event("move", captured=[{}] * 3)


@pytest.mark.parametrize(
    ("game", "events", "earned"),
    [
        ("kon", [event("round", reason="golden", winner=0, gains=[1, -1])], ["golden"]),
        ("kon", [event("collapse", 1, by=0)] * 3, ["toppler"]),
        ("kon", [event("collapse", by=None)] * 3, []),
        ("durak", [event("attack", cards=["6S"]), *DURAK], ["dry", "epaulettes"]),
        ("durak", [event("pickup"), event("attack", cards=["7S"]), *DURAK], []),
        ("chess", [event("move", promoted="Q")], ["promotion"]),
        ("draughts", [TRIPLE], ["triple"]),
        ("draughts", [event("move", captured=[{}] * 2)], []),
        ("nardy", [event("end", winner=0, reason="mars")], ["mars"]),
        ("nardy", [event("end", winner=0, reason="conceded")], []),
        ("nardy", [DOUBLE, PLAIN | {"seat": 1}, DOUBLE, DOUBLE], ["doubles"]),
        ("nardy", [DOUBLE, PLAIN, DOUBLE, DOUBLE], []),
        ("ugolki", [event("move", path=["a1", "a3", "a5", "c5", "e5"])], ["grasshopper"]),
        ("ugolki", [event("move", path=["a1", "a3", "a5", "c5"])], []),
    ],
)
def test_a_feat_is_told_from_a_near_miss(game, events, earned):
    assert found_in(game, *events) == earned


def test_a_stand_in_or_an_undo_earns_no_feat():
    assert found_in("draughts", TRIPLE, actor="stand-in") == []
    assert found_in("draughts", TRIPLE, acts=["undo"]) == []
