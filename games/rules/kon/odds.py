"""What a seat can work out from its view by counting cards."""

from collections import Counter

from games.engine.cards import RANKS_36, SUITS
from games.engine.game import View
from games.rules.kon.state import GOLDEN_SUM, POINTS, TARGET


def unseen(view: View) -> Counter[str]:
    """By rank, the cards that are in the deck or in other hands."""
    seen = [*view["hand"], *view["discard"]]
    for tower, status in zip(view["towers"], view["status"], strict=True):
        # A collapsed tower is only a picture: its cards went to the discard.
        if status != "collapsed":
            seen += tower
    # No suit is written with a rank's letter.
    count = "".join(seen).count
    return Counter({rank: left for rank in RANKS_36 if (left := len(SUITS) - count(rank)) > 0})


def flippable(view: View) -> Counter[str]:
    """By rank, the cards that a flip may turn up."""
    return unseen(view) if view["deck"] else Counter(card[0] for card in view["discard"])


def own_aces(view: View) -> int:
    return sum(card[0] == "A" for card in view["towers"][view["seat"]])


def is_golden(view: View, total: int, aces: int) -> bool:
    return aces >= 2 and (total == GOLDEN_SUM or view["options"]["golden_any"])


def is_fatal(view: View, rank: str) -> bool:
    """Whether a card of this rank would collapse the seat's own tower."""
    total = view["sums"][view["seat"]] + POINTS[rank]
    rescued = view["options"]["rescue"] and any(card[0] == "6" for card in view["hand"])
    limit = TARGET + POINTS["6"] if rescued else TARGET
    return total > limit and not is_golden(view, total, own_aces(view) + (rank == "A"))


def collapse_risk(view: View) -> float:
    """The chance that a flip collapses the seat's tower."""
    cards = flippable(view)
    fatal = sum(count for rank, count in cards.items() if is_fatal(view, rank))
    return fatal / max(cards.total(), 1)


def beats(view: View, total: int, rival: int, rival_total: int) -> bool:
    """Whether the seat's total would win over the rival's, a tie going to the earlier mover."""
    seats, first = len(view["sums"]), view["first"]
    earlier = (view["seat"] - first) % seats < (rival - first) % seats
    return total > rival_total or (total == rival_total and earlier)


def rivals(view: View, status: str) -> list[int]:
    return [s for s, its in enumerate(view["status"]) if its == status and s != view["seat"]]


def leads_the_stopped(view: View, total: int) -> bool:
    return all(beats(view, total, s, view["sums"][s]) for s in rivals(view, "stopped"))


def ochko_bonus(view: View) -> int:
    """The chips that exactly 21 adds to a win. Those on their honour forfeit theirs anyway."""
    spared = (view["seat"], *view["honour"])
    return sum(chips > 0 for seat, chips in enumerate(view["chips"]) if seat not in spared)


def nothing_to_gain(view: View) -> bool:
    """Whether the seat plays on alone, and no run of cards, however lucky, beats stopping now."""
    seat = view["seat"]
    if seat is None or view["turn"] != seat or rivals(view, "playing"):
        return False
    total = view["sums"][seat]
    # The discard comes back when the deck runs out.
    cards = unseen(view) + Counter(card[0] for card in (*view["hand"], *view["discard"]))
    sums = _reachable(total, cards, rollbacks=sum(card[0] == "6" for card in view["hand"]))
    if leads_the_stopped(view, total):
        return total == TARGET or TARGET not in sums or not ochko_bonus(view)
    wanted = max(2 - own_aces(view), 0)
    golden = cards["A"] >= wanted and (
        view["options"]["golden_any"] or GOLDEN_SUM - wanted * POINTS["A"] in sums
    )
    return not golden and not any(leads_the_stopped(view, s) for s in sums if s <= TARGET)


def _reachable(total: int, cards: Counter[str], rollbacks: int) -> set[int]:
    sums = {total - POINTS["6"] * used for used in range(rollbacks + 1)}
    for rank in cards.elements():
        sums |= {each + POINTS[rank] for each in sums if each + POINTS[rank] <= GOLDEN_SUM}
    return sums
