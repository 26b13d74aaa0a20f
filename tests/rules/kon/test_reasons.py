"""Every fact that the coach states is checked by playing it out under the real rules."""

import re
from collections import Counter
from copy import deepcopy
from functools import cache
from operator import itemgetter
from random import Random

import pytest

from games.rules.kon import GAME, turns
from games.rules.kon.coach import reasons
from games.rules.kon.coach.choice import choose
from games.rules.kon.coach.sentences import SENTENCES
from games.rules.kon.state import POINTS, THROWABLE
from games.rules.kon.view import view_of
from tests.rules.kon.playing import seeded_game, with_hidden_cards_redealt
from tests.rules.kon.scripts import Script, alone_on_19

VERDICTS = {"nearly equal", "by estimate", "too early"} | {
    kind for kind in SENTENCES if "equal " in kind
}


def fork(state):
    copy = {key: list(value) if isinstance(value, list) else value for key, value in state.items()}
    piles = {key: [list(pile) for pile in state[key]] for key in ("hands", "towers")}
    return copy | piles | {"figures": deepcopy(state["figures"])}


def after(state, seat, move):
    """The state after a move made out of turn, if need be."""
    state = fork(state) | {"turn": seat, "awaited": None}
    turns.play(state, seat, move)
    return state


def ended(state):
    """The round's winner if all who still play stop now."""
    state = state | {"awaited": None}
    while state["turn"] is not None:
        state = after(state, state["turn"], "stop")
    return state["summary"]["winner"]


def has_fallen(state, seat):
    return (state["summary"]["statuses"] if state["summary"] else state["status"])[
        seat
    ] == "collapsed"


def code(text):
    return text[:-1].replace("10", "T") + "SHDC"["♠♥♦♣".index(text[-1])]


class Trial:
    """One move in one position, with the experiments that a doubting player could make."""

    def __init__(self, state, move):
        self.was, self.me, self.move = state, state["turn"], move
        self.now = after(state, self.me, move)
        self.target = int(move.split()[2]) if move.count(" ") == 2 else self.me
        self.rivals = [s for s in range(len(state["sums"])) if s != self.me]
        self.hidden = state["deck"] + [c for s in self.rivals for c in state["hands"][s]]
        self.before, self.total = state["sums"][self.target], self.now["sums"][self.target]
        self.fell = has_fallen(self.now, self.target)
        self.golden = (self.now["summary"] or {}).get("reason") == "golden"

    def those(self, status, state=None):
        return [s for s in self.rivals if (state or self.was)["status"][s] == status]

    def best(self, status):
        return max(self.was["sums"][s] for s in self.those(status))

    def flips(self, state, seat):
        cards = self.hidden if self.was["deck"] else self.was["discard"]
        return [after(state | {"deck": [card]}, seat, "flip") for card in cards]

    def fallen(self, state, seat):
        flips = self.flips(state, seat)
        return sum(has_fallen(flip, seat) for flip in flips), len(flips)

    def topples(self, state, card, seat, target, total=None):
        state = fork(state)
        state["hands"][seat] = [card]
        state["sums"][target] = state["sums"][target] if total is None else total
        return has_fallen(after(state, seat, f"throw {card} {target}"), target)

    def threats(self, state, but=None):
        armed = [s for s in self.those("playing", state) if self.was["hands"][s]]
        if not armed or state["status"][self.me] != "playing" or state["summary"]:
            return []
        cards = [card for card in self.hidden if card[0] in THROWABLE and card != but]
        return [card[0] for card in cards if self.topples(state, card, armed[0], self.me)]

    def ranks(self, state):
        return ", ".join(rank for rank in THROWABLE if rank in self.threats(state))

    def leads(self, state):
        """Whether the seat would win if the rivals who still play all collapsed."""
        if state["summary"]:
            return state["summary"]["winner"] == self.me
        state = fork(state) | {"turn": self.me}
        for rival in self.those("playing", state):
            state["status"][rival] = "collapsed"
        if state["status"][self.me] == "stopped":
            state["status"][self.me] = "playing"
        return state["status"][self.me] == "playing" and ended(state) == self.me

    def on(self, seat, total):
        state = fork(self.was)
        state["sums"][seat] = total
        return state

    def finishes(self, state):
        if state["status"][self.me] != "playing" or state["summary"]:
            return False
        return 21 - state["sums"][self.me] in [0, *(POINTS[c[0]] for c in state["hands"][self.me])]

    def reaches(self, details):
        card, reach = code(details["card"]), details["reach"]
        return all(
            self.topples(self.was, card, self.me, rival, reach)
            and not self.topples(self.was, card, self.me, rival, reach - 1)
            for rival in self.those("playing")
        )

    def unreachable(self):
        return self.total + max(POINTS[rank] for rank in THROWABLE) <= 21

    def stands(self, details):
        return not self.fell and details["total"] == self.total

    def moved(self, details):
        return self.stands(details) and details["sum"] == self.before == self.total + 6

    def toppled(self, details, chips):
        gain = self.now["chips"][self.me] - self.was["chips"][self.me]
        figures = (self.before, self.total - self.before, self.total)
        return (
            self.fell and gain == chips and figures == itemgetter("sum", "points", "total")(details)
        )

    def counted(self, details, test):
        flips = self.flips(self.was, self.me)
        found = sum(bool(test(flip, flip["towers"][self.me])) for flip in flips)
        return (details["count"], details["cards"]) == (found, len(flips))


def percent(part, whole):
    return round(100 * part / whole)


def loses(t, d):
    return d["best"] == t.best("stopped") and not t.leads(t.was)


def lowest_that_beats(t):
    return min(
        total
        for rival in t.those("playing")
        for total in (t.before, t.before + 1)
        if ended(t.on(rival, total)) != t.me
    )


def is_golden(state):
    return (state["summary"] or {}).get("reason") == "golden"


def rescuable(t):
    state = fork(t.was)
    state["hands"][t.target] = ["6S"]
    saved = after(state, t.me, t.move)["status"][t.target] == "playing"
    state["hands"][t.target] = []
    return saved and has_fallen(after(state, t.me, t.move), t.target)


def first_on(t, total):
    """Whether the seat, as the only one standing, wins the game by stopping on this sum."""
    state = t.on(t.me, total)
    for rival in t.rivals:
        state["status"][rival] = "collapsed"
    return GAME.due(after(state, t.me, "stop")).places[t.me] == 1


CHECKS = {
    "stop wins": lambda t, d: t.now["summary"]["winner"] == t.me,
    "stop 21": lambda t, d: t.total == 21 and t.now["status"][t.me] == "stopped",
    "stop escapes": lambda t, d: d["ranks"] == t.ranks(t.was),
    "stop leads": lambda t, d: ended(t.now) == t.me,
    "stop waits": lambda t, d: t.leads(t.was) and t.those("playing"),
    "stop hopeless": lambda t, d: t.best("stopped") == 21 and not t.leads(t.on(t.me, 21)),
    "stop saves chip": lambda t, d: t.was["chips"][t.me] and t.those("playing"),
    "stop loses": loses,
    "stop ends game": lambda t, d: loses(t, d) and not t.was["opening_chips"][t.me],
    "stop behind": lambda t, d: d["best"] == t.best("playing") and ended(t.now) != t.me,
    "stop low": lambda t, d: d["need"] == lowest_that_beats(t),
    "flip safe": lambda t, d: t.fallen(t.was, t.me)[0] == 0,
    "flip keeps": lambda t, d: t.fallen(t.was, t.me)[0] == 0 and t.was["hands"][t.me],
    "flip risk": lambda t, d: (
        (d["count"], d["cards"]) == t.fallen(t.was, t.me)
        and d["risk"] == percent(d["count"], d["cards"])
    ),
    "flip chases": lambda t, d: loses(t, d) and t.counted(d, lambda flip, _: t.leads(flip)),
    "flip finishes": lambda t, d: t.counted(d, lambda flip, _: t.finishes(flip)),
    "flip exposes": lambda t, d: t.counted(
        d, lambda flip, tower: t.threats(flip, but=tower[len(t.was["towers"][t.me])])
    ),
    "flip needless": lambda t, d: after(t.was, t.me, "stop")["summary"]["winner"] == t.me,
    "golden": lambda t, d: t.golden and t.now["summary"]["winner"] == t.me,
    "golden next": lambda t, d: any(
        is_golden(after(t.now, t.me, f"play {card}")) for card in t.now["hands"][t.me]
    ),
    "falls": lambda t, d: t.fell and d["total"] == t.total,
    "rescued": lambda t, d: not t.fell and d["after"] == t.total == d["total"] - 6,
    "makes 21": lambda t, d: t.total == 21,
    "passes": lambda t, d: t.stands(d) and loses(t, d) and t.leads(t.now),
    "sets up": lambda t, d: (
        t.stands(d) and after(t.now, t.me, f"play {code(d['next'])}")["sums"][t.me] == 21
    ),
    "out of reach": lambda t, d: t.stands(d) and t.unreachable(),
    "builds": lambda t, d: t.stands(d),
    "unthreatened": lambda t, d: t.stands(d) and not t.threats(t.now),
    "exposed": lambda t, d: d["ranks"] == t.ranks(t.now) and 0 < d["risk"] <= 100,
    "needs 21": lambda t, d: [first_on(t, total) for total in (20, 21)] == [False, True],
    "short": lambda t, d: t.stands(d) and d["best"] == t.best("stopped") and not t.leads(t.now),
    "awkward": lambda t, d: (
        t.fallen(t.now, t.me)[0]
        and all(after(t.now, t.me, f"play {c}")["sums"][t.me] > 21 for c in t.now["hands"][t.me])
    ),
    "spends": lambda t, d: t.reaches(d) and code(d["card"]) not in t.now["hands"][t.me],
    "keeps": lambda t, d: t.reaches(d) and code(d["card"]) in t.now["hands"][t.me],
    "retreats": lambda t, d: t.moved(d) and t.threats(t.was) and t.unreachable(),
    "makes room": lambda t, d: t.moved(d),
    "waits": lambda t, d: t.stands(d) and t.those("playing"),
    "loses height": lambda t, d: t.moved(d) and t.target == t.me,
    "topples": lambda t, d: t.toppled(d, chips=0),
    "topples for chip": lambda t, d: t.toppled(d, chips=1),
    "may topple": lambda t, d: rescuable(t),
    "last rival": lambda t, d: not t.those("playing", t.now) + t.those("stopped", t.now),
    "spoils ace": lambda t, d: (
        t.before == 11 and is_golden(after(t.was | {"deck": ["AS"]}, t.target, "flip"))
    ),
    "lures": lambda t, d: t.stands(d) and t.topples(t.now, code(d["next"]), t.me, t.target),
    "corners": lambda t, d: t.stands(d) and d["risk"] == percent(*t.fallen(t.now, t.target)),
    "pushes": lambda t, d: t.stands(d) and d["own"] == t.now["sums"][t.me],
    "lowers": lambda t, d: t.moved(d) and t.target != t.me,
    "helps": lambda t, d: t.stands(d),
    "draws": lambda t, d: (
        t.now["awaited"] or len(t.now["hands"][t.target]) > len(t.was["hands"][t.target])
    ),
    "gifts golden": lambda t, d: t.golden and t.now["summary"]["winner"] == t.target,
    "stays exposed": lambda t, d: d["ranks"] == t.ranks(t.now),
}


@cache
def positions():
    played = [m for seed in range(20) for _, m, _ in seeded_game(seed)[1][::21] if m.due.seats]
    two_aces = Script().deal("AS 6S AH 6H 7H 8H").play("play AS", "flip", "rollback 6S 0", "flip")
    beaten = Script().deal("AS TS 7S 7H 8H 9H").play("play AS", "play 7H", "play TS", "play 8H")
    aces = Script().deal("AS AH 7S 7H 8H 9H").play("play AS", "play 7H")
    honour = Script(chips=1).round_won_by(1).deal("TS 9S 7S").play("play TS", "flip", "stop")
    spent = Script().deal("JS JH JD").play("play JS", "stop", "play JH", "play JD")
    behind = Script(3).deal("AS").play("play AS", "flip", "flip", "stop")
    high = Script().deal("TS 9S 6S 7H 8H 9H").play("play TS", "play 7H", "play 9S", "play 8H")
    scripts = (two_aces.play("play AH"), beaten.play("stop"), aces, honour, spent, behind, high)
    return [*played, *(script.match for script in scripts), alone_on_19(rounds=1)]


def test_every_fact_about_every_legal_move_is_true():
    stated = Counter()
    for match in positions():
        state = match.state
        view = view_of(state, state["turn"])
        for move in turns.legal(state, state["turn"]):
            trial = Trial(state, move)
            for point in reasons.points_of(view, move):
                details = point.message()["details"]
                assert CHECKS[point.kind](trial, details), (point, move, view)
                if "card" in details and point.kind != "keeps":
                    assert code(details["card"]) == move.split()[1]
                if "sum" in details:
                    assert details["sum"] == trial.before
                stated[point.kind] += 1
    assert set(stated) == set(SENTENCES) - VERDICTS


def test_every_move_is_explained_and_compared_in_whole_sentences_from_the_view_alone():
    for match in positions()[::4]:
        seat = match.due.seats[0]
        view, legal = match.view(seat), match.legal(seat)
        hint = reasons.hint(view, legal)
        other = with_hidden_cards_redealt(match, seat, Random(1)).view(seat)
        assert reasons.hint(other, legal) == hint
        told = [hint["reasons"], *(reasons.explain(view, move) for move in legal)]
        told += [reasons.compare(view, legal, m, hint["move"]) for m in legal if m != hint["move"]]
        for messages in told:
            assert 1 <= len(messages) <= 3
            for message in messages:
                assert not re.search("None|%\\(", message["text"] % message["details"])


@pytest.mark.parametrize("seats", [2, 3, 4, 6])
@pytest.mark.parametrize("hand", ["6S 8S 9H", "6S 6H KD", "6S JH AD", "6S TH QD"])
def test_a_first_hint_builds_the_tower(seats, hand):
    match = Script(seats).deal(hand).match
    assert GAME.hint(match.view(0), match.legal(0), Random(0))["move"][:4] in ("flip", "play")


def test_following_the_hint_costs_nothing_and_an_equal_move_is_called_equal():
    equal = 0
    for match in positions()[::4]:
        view, legal = match.view(match.due.seats[0]), match.legal(match.due.seats[0])
        choice = choose(view, legal)
        assert choice.costs[choice.move] == 0 <= min(choice.costs.values())
        for move in choice.equals:
            assert reasons.compare(view, legal, move, choice.move)[0]["kind"] == "nearly equal"
            equal += 1
    assert equal > 10


def test_a_tip_that_leaves_21_unmade_says_how_likely_it_is_to_be_toppled():
    game = Script(4).deal("AS TS 9S").play("play AS", "flip", "flip", "flip")
    tip = GAME.tip(game.match.view(0), game.legal())
    (lesson,) = tip["reasons"]
    assert tip["move"] == GAME.hint(game.match.view(0), game.legal(), Random(0))["move"]
    assert tip["move"] != "play TS"
    assert (lesson["kind"], lesson["details"]["total"]) == ("too early", 21)
    assert lesson["details"]["risk"] > 80


def test_a_tip_that_topples_says_so_rather_than_warn_of_another_card():
    warned = 0
    for match in positions():
        seat = match.due.seats[0]
        view, legal = match.view(seat), match.legal(seat)
        kinds = [reason["kind"] for reason in reasons.hint(view, legal)["reasons"]]
        if kinds[0] in reasons.TOPPLING and "too early" in kinds:
            assert [reason["kind"] for reason in reasons.tip(view, legal)["reasons"]] == kinds[:1]
            warned += 1
            break
    assert warned
