"""Why a move is good, or better than another, in facts that the player can check.

A reason is `{"kind", "text", "details"}`: a catalogue message and what fills it. Cards are written
`10♥`, `J♠`, and ranks alone `J, Q, K, 6`. Nothing but the seat's view goes into one.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from games.engine.game import Json, View
from games.rules.kon import ending, odds
from games.rules.kon.coach import facts
from games.rules.kon.coach.choice import choose
from games.rules.kon.coach.facts import OUT_OF_REACH, SIX, Landing
from games.rules.kon.coach.sentences import SENTENCES
from games.rules.kon.expert.table import action_of
from games.rules.kon.state import POINTS, TARGET, points, round_limit

SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
FOR, AGAINST = True, False
DECISIVE = ("golden", "stop wins")
"""Reasons that need no second."""
TOPPLING = ("topples", "topples for chip")
WORTH_TELLING = 0.25
"""The least share of the cards for which a flip's prospects are mentioned."""
TEMPTING = 19
"""From this sum up, a newcomer takes a card for an obvious move."""


@dataclass(frozen=True)
class Point:
    """A fact that speaks for a move, or against it."""

    good: bool
    kind: str
    details: Json

    def message(self) -> Json:
        text = SENTENCES[self.kind]
        used = {name: value for name, value in self.details.items() if f"%({name})s" in text}
        return {"kind": self.kind, "text": text, "details": used}


def explain(view: View, move: str) -> list[Json]:
    """One or two reasons for a move. Between flipping and stopping, the risk is always told."""
    every = points_of(view, move)
    told = [point for point in every if point.good] or every
    risk = [p for p in points_of(view, "flip") if p.kind == "flip risk"]
    if risk and move == "flip":
        merits = [p for p in told if p.good and p.kind != "keeps"]
        told = [*merits, *(p for p in points_of(view, "stop") if not p.good)][:1] + risk
    elif move == "stop" and told[0].kind in ("stop leads", "stop waits", "stop escapes"):
        told = told[:1] + risk
    return [point.message() for point in told[: 1 if told[0].kind in DECISIVE else 2]]


def compare(view: View, legal: Sequence[str], played: str, better: str) -> list[Json]:
    """What is wrong with the played move, and then what the better one has that it lacks."""
    choice = choose(view, legal)
    if {played, better} <= {choice.move, *choice.equals}:
        return [_for("nearly equal").message(), *explain(view, better)[:1]]
    mine, theirs = points_of(view, played), points_of(view, better)
    faults = [p for p in mine if not p.good and p not in theirs][:1]
    merits = [p for p in theirs if p.good and p not in mine]
    merits = [p for p in merits if p.kind not in {fault.kind for fault in faults}]
    merits = merits[: 1 if faults or (merits and merits[0].kind in DECISIVE) else 2]
    # A merit that both moves have, each in its own figures, does not say why one is better.
    telling = faults or {p.kind for p in merits} - {p.kind for p in mine}
    told = faults + merits + ([] if telling else [_for("by estimate")])
    return [point.message() for point in told]


def hint(view: View, legal: Sequence[str]) -> Json:
    choice = choose(view, legal)
    reasons = explain(view, choice.move)
    warning = _warning(view, legal, [choice.move, *choice.equals])
    if warning and reasons[0]["kind"] not in DECISIVE:
        reasons = [*reasons[:1], warning.message()]
    # Another card that does the same thing is not worth a sentence.
    other = next((m for m in choice.equals if m.split()[0] != choice.move.split()[0]), None)
    if other and not warning and reasons[0]["kind"] not in DECISIVE:
        verb, *cards = other.split()
        equal = _for(f"equal {verb}", card=card_text(cards[0]) if cards else "")
        reasons = [*reasons[: 2 if reasons[-1]["kind"] == "flip risk" else 1], equal.message()]
    return {
        "move": choice.move,
        "risk": round(odds.collapse_risk(view), 4),
        "topple_risk": round(facts.topple_risk_of(view, "flip"), 4),
        "chance": round(choice.advice.chance, 4),
        "equals": choice.equals,
        "reasons": reasons,
    }


def tip(view: View, legal: Sequence[str]) -> Json:
    """The hint, with only the reason that a newcomer most needs."""
    advice = hint(view, legal)
    warnings = [reason for reason in advice["reasons"] if reason["kind"] == "too early"]
    first = advice["reasons"][:1]
    speaks_for_itself = first[0]["kind"] in TOPPLING
    return {"move": advice["move"], "reasons": first if speaks_for_itself else warnings or first}


def _warning(view: View, legal: Sequence[str], advised: list[str]) -> Point | None:
    """The risk that the advised card runs, or else why the card that builds highest must wait."""
    built = [facts.landing(view, move) for move in legal if move.startswith("play")]
    high = [card for card in built if card.outcome == "stands" and card.total >= TEMPTING]
    chosen = [card for card in high if f"play {card.card}" == advised[0]]
    for card in chosen or sorted(high, key=lambda card: card.total)[-1:]:
        move = f"play {card.card}"
        exposed = next((p for p in points_of(view, move) if p.kind == "exposed"), None)
        if exposed and exposed.details["risk"] >= 100 * WORTH_TELLING:
            if chosen:
                return exposed
            if action_of(move) not in map(action_of, advised):
                return _against("too early", **exposed.details)
    return None


def points_of(view: View, move: str) -> list[Point]:
    """All that can be said of a legal move, the weightiest first."""
    if move == "stop":
        return list(_stopping(view))
    if move == "flip":
        return list(_flipping(view))
    card = facts.landing(view, move)
    return list((_building if card.target == view["seat"] else _attacking)(view, card))


def card_text(card: str) -> str:
    return card[0].replace("T", "10") + SUIT_SIGNS[card[1]]


def _for(kind: str, **details: object) -> Point:
    return Point(FOR, kind, details)


def _against(kind: str, **details: object) -> Point:
    return Point(AGAINST, kind, details)


def _stopping(view: View) -> Iterator[Point]:
    seat, playing = view["seat"], odds.rivals(view, "playing")
    total = view["sums"][seat]
    if total < TARGET and ending.needs_ochko(view):
        yield _against("needs 21")
    if not odds.leads_the_stopped(view, total):
        goes_out = seat in view["honour"] and not round_limit(view["options"])
        kind = "stop ends game" if goes_out else "stop loses"
        yield _against(kind, sum=total, best=facts.tower_to_beat(view))
        if not odds.leads_the_stopped(view, TARGET):
            yield _for("stop hopeless")
        if playing and view["chips"][seat]:
            yield _for("stop saves chip")
    elif not playing:
        yield _for("stop wins", sum=total)
    elif total == TARGET:
        yield _for("stop 21")
    else:
        ahead = [
            view["sums"][s] for s in playing if not odds.beats(view, total, s, view["sums"][s])
        ]
        if ahead:
            yield _against("stop behind", sum=total, best=max(ahead))
        else:
            need = total + all(odds.beats(view, total, rival, total) for rival in playing)
            yield _against("stop low", sum=total, need=need)
        if threats := facts.topplers(view, total, view["hand"]):
            yield _for("stop escapes", sum=total, ranks=", ".join(threats))
        yield _for("stop waits" if ahead else "stop leads", sum=total)


def _flipping(view: View) -> Iterator[Point]:
    total, hand, cards = view["sums"][view["seat"]], view["hand"], odds.flippable(view)
    fatal, count = facts.fatal_flips(view)
    behind = not odds.leads_the_stopped(view, total)
    if total < TARGET and ending.needs_ochko(view):
        yield _for("needs 21")
    if not behind and not odds.rivals(view, "playing") and not _bonus_in_reach(view):
        yield _against("flip needless", sum=total)
    if fatal:
        yield _against("flip risk", risk=round(100 * fatal / count), count=fatal, cards=count)
    else:
        yield _for("flip keeps" if hand else "flip safe", sum=total)
    passing = finishing = exposing = 0
    for rank in cards.elements():
        after, aces = total + POINTS[rank], odds.own_aces(view) + (rank == "A")
        if odds.is_golden(view, after, aces):
            passing += 1
        elif not odds.is_fatal(view, rank):
            # Past 21, a six from the hand has rescued the tower.
            kept = hand if after <= TARGET else facts.without_a_six(hand)
            after -= SIX * (after > TARGET)
            passing += odds.leads_the_stopped(view, after)
            finishing += after == TARGET or bool(facts.finisher(after, kept))
            threats = facts.topplers(view, after, kept, rank)
            # The flipped card itself is no longer among them.
            exposing += sum(threats.values()) > (rank in threats)
    if behind and passing:
        yield _for("flip chases", best=facts.tower_to_beat(view), count=passing, cards=count)
    if finishing >= WORTH_TELLING * max(count, 1):
        yield _for("flip finishes", count=finishing, cards=count)
    if view["deck"] and exposing >= WORTH_TELLING * count:
        yield _against("flip exposes", count=exposing, cards=count)
    yield from _keeping(view, hand)


def _bonus_in_reach(view: View) -> bool:
    """Whether building on could still earn the chips for exactly 21."""
    rivals = [chips for seat, chips in enumerate(view["chips"]) if seat != view["seat"]]
    return bool(view["sums"][view["seat"]] < TARGET and any(rivals))


def _building(view: View, card: Landing) -> Iterator[Point]:
    total, kept, playing = card.total, card.kept, odds.rivals(view, "playing")
    back = card.verb == "rollback"
    about = {"card": card_text(card.card), "sum": card.before, "total": total}
    if card.outcome != "stands":
        yield Point(card.outcome != "falls", card.outcome, about | {"after": total - SIX})
        return
    aces = facts.aces_in([*view["towers"][card.target], card.card])
    best, leads = facts.tower_to_beat(view), odds.leads_the_stopped(view, total)
    merits = []
    if back and facts.topplers(view, card.before, view["hand"]):
        merits.append(_for("retreats", **about))
    elif back:
        merits.append(_for("waits" if playing and card.before <= 10 else "makes room", **about))
    if facts.aces_in(kept) and odds.is_golden(view, total + POINTS["A"], aces + 1):
        merits.append(_for("golden next", **about))
    if total == TARGET:
        merits.append(_for("makes 21", **about))
    elif last := facts.finisher(total, kept):
        merits.append(_for("sets up", next=card_text(last), **about))
    elif leads and not odds.leads_the_stopped(view, card.before):
        merits.append(_for("passes", best=best, **about))
    safe = playing and total <= OUT_OF_REACH
    yield from merits or [_for("out of reach" if safe and total > 10 else "builds", **about)]
    if threats := facts.topplers(view, total, kept, card.card):
        risk = round(100 * facts.topple_risk(view, total, kept, card.card))
        yield _against("exposed", ranks=", ".join(threats), risk=risk, **about)
    elif playing and not safe and not view["options"]["rescue"]:
        yield _for("unthreatened", **about)
    stuck = all(total + points(held) > TARGET and held[0] != "6" for held in kept)
    if back:
        yield _against("loses height", **about)
    elif stuck and not leads and not merits:
        yield _against("short", best=best, **about)
    elif stuck and not merits and 12 <= total <= 17 and _risk_on(view, total, aces):
        yield _against("awkward", **about)
    if _has_targets(view) and facts.weapon([card.card]) and not facts.weapon(kept):
        yield _against("spends", reach=TARGET + 1 - points(card.card), **about)
    yield from _keeping(view, kept)


def _attacking(view: View, card: Landing) -> Iterator[Point]:
    own = view["sums"][view["seat"]]
    about = {"card": card_text(card.card), "sum": card.before, "total": card.total}
    others = [s for s in odds.rivals(view, "playing") if s != card.target]
    if card.outcome == "golden":
        yield _against("gifts golden", **about)
        return
    if card.outcome == "falls":
        kind = "topples for chip" if view["chips"][card.target] else "topples"
        yield _for(kind, points=points(card.card), **about)
        if not others and not odds.rivals(view, "stopped"):
            yield _for("last rival")
    elif card.outcome == "may fall":
        yield _for("may topple", **about)
    else:
        yield from _pestering(view, card, about)
    if card.outcome != "stands":
        view = view | {"hand_sizes": _without(view["hand_sizes"], card.target)}
    if threats := facts.topplers(view, own, card.kept):
        yield _against("stays exposed", total=own, ranks=", ".join(threats))
    if card.outcome == "stands" and card.verb == "throw":
        yield _against("helps", **about)
    elif card.outcome == "stands" and (view["deck"] or view["discard"]):
        yield _against("draws")


def _pestering(view: View, card: Landing, about: Json) -> Iterator[Point]:
    """A card that leaves the rival's tower standing."""
    aces, plain = facts.aces_in(view["towers"][card.target]), not view["options"]["rescue"]
    merits = []
    if card.before == POINTS["A"] and aces == 1 and not view["options"]["golden_any"]:
        merits.append(_for("spoils ace", **about))
    if card.verb == "rollback":
        yield from [*merits, _for("lowers", **about)]
        return
    last = facts.weapon(card.kept)
    if plain and last and card.total + points(last) > TARGET and aces < 2:
        merits.append(_for("lures", next=card_text(last), **about))
    if plain and view["deck"] > 1 and (risk := _risk_on(view, card.total, aces)) >= 30:
        merits.append(_for("corners", risk=risk, **about))
    yield from merits or [_for("pushes", own=view["sums"][view["seat"]], **about)]


def _keeping(view: View, hand: list[str]) -> Iterator[Point]:
    card = facts.weapon(hand)
    if card and _has_targets(view):
        yield _for("keeps", card=card_text(card), reach=TARGET + 1 - points(card))


def _has_targets(view: View) -> bool:
    """Whether rivals play on, whose towers a throw past 21 is sure to topple."""
    towers = [view["towers"][rival] for rival in odds.rivals(view, "playing")]
    return bool(towers) and not view["options"]["rescue"] and max(map(facts.aces_in, towers)) < 2


def _risk_on(view: View, total: int, aces: int) -> int:
    """The percentage of the unseen cards that would take a tower of this sum past 21."""
    cards = odds.unseen(view)
    fatal = sum(n for rank, n in cards.items() if facts.is_too_much(view, total, aces, rank))
    return round(100 * fatal / max(cards.total(), 1))


def _without(hand_sizes: list[int], seat: int) -> list[int]:
    return [0 if other == seat else size for other, size in enumerate(hand_sizes)]
