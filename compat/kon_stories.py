"""The first release's sentences for the turning points of a game of Kon."""

from collections.abc import Sequence

from games.engine.events import Event
from games.engine.review import Words
from games.rules.kon import odds
from games.rules.kon.review.words import cards_text, message
from games.rules.kon.state import TARGET, KonState
from games.rules.kon.view import view_of

GOOD_DEAL = "The deal was in your favour: you got %(cards)s."
BAD_DEAL = "The deal was against you: you got %(cards)s, and %(seat)s got %(theirs)s."
MY_STORIES = {
    "golden": "Your %(card)s made golden aces and took the pot.",
    "flip fell": (
        "On %(sum)s a flip would collapse you %(risk)s%% of the time, and it did: %(card)s came."
    ),
    "flip dared": (
        "On %(sum)s a flip would collapse you %(risk)s%% of the time, but %(card)s made %(total)s."
    ),
    "flip": "On %(sum)s you flipped %(card)s, which made %(total)s.",
    "play": "On %(sum)s you played %(card)s, which made %(total)s.",
    "stop": "You stopped on %(total)s.",
    "own rollback": "You rolled your tower back from %(sum)s to %(total)s.",
    "topple": "You threw %(card)s, and %(seat)s collapsed from %(sum)s.",
    "push": "Your %(card)s took %(seat)s from %(sum)s to %(total)s.",
    "push drew": "Your %(card)s took %(seat)s from %(sum)s to %(total)s, and they drew %(drawn)s.",
}
RIVALS_STORIES = {
    "golden": "%(seat)s made golden aces with %(card)s and took the pot.",
    "flip fell": "%(seat)s flipped %(card)s on %(sum)s and collapsed.",
    "flip dared": (
        "%(seat)s flipped on %(sum)s at a %(risk)s%% risk of collapse, and %(card)s made %(total)s."
    ),
    "flip": "%(seat)s flipped %(card)s on %(sum)s, which made %(total)s.",
    "play": "%(seat)s played %(card)s on %(sum)s, which made %(total)s.",
    "stop": "%(seat)s stopped on %(total)s.",
    "own rollback": "%(seat)s rolled their tower back from %(sum)s to %(total)s.",
    "topple": "%(seat)s toppled a rival's %(sum)s with %(card)s.",
    "topple me": "%(seat)s toppled your %(sum)s with %(card)s.",
    "push": "%(seat)s took a rival from %(sum)s to %(total)s with %(card)s.",
    "push me": "%(seat)s took you from %(sum)s to %(total)s with %(card)s.",
    "push me drew": (
        "%(seat)s took you from %(sum)s to %(total)s with %(card)s, and you drew %(drawn)s."
    ),
}
RESHUFFLED_DRAW = "The discard was shuffled, and %(seat)s drew %(drawn)s."


def story(
    state: KonState, following: KonState, events: list[Event], seat: int, swings: Sequence[float]
) -> Words:
    """What one log entry did, told to the seat."""
    event = next(event for event in events if event["type"] != "reshuffle")
    hands = following["hands"]
    if event["type"] == "deal":
        favoured = swings.index(max(swings))
        text = GOOD_DEAL if swings[seat] > 0 else BAD_DEAL
        return message(
            text, cards=cards_text(hands[seat]), seat=favoured, theirs=cards_text(hands[favoured])
        )
    mover: int = event["seat"]
    target: int = event.get("target", mover)
    drawn = cards_text(hands[target][-1:]) if any(e["type"] == "draw" for e in events) else ""
    if event["type"] == "draw":
        return message(RESHUFFLED_DRAW, seat=mover, drawn=drawn)
    risk = round(100 * odds.collapse_risk(view_of(state, mover)))
    kind, stories = _kind(event, following, risk), MY_STORIES if mover == seat else RIVALS_STORIES
    if target == seat != mover:
        kind += " me"
    if drawn and f"{kind} drew" in stories:
        kind += " drew"
    return message(
        stories[kind],
        seat=target if mover == seat else mover,
        card=cards_text([event["card"]] if "card" in event else []),
        sum=state["sums"][target],
        total=following["sums"][target],
        risk=risk,
        drawn=drawn,
    )


def _kind(event: Event, following: KonState, risk: int) -> str:
    verb: str = event["type"]
    mover: int = event["seat"]
    target: int = event.get("target", mover)
    summary = following["summary"]
    golden = summary is not None and summary["reason"] == "golden"
    fell = following["sums"][target] > TARGET and not golden
    if target != mover:
        return "topple" if fell else "push"
    if golden:
        return "golden"
    if verb == "flip":
        return "flip fell" if fell else "flip dared" if risk else "flip"
    return "own rollback" if verb == "rollback" else verb
