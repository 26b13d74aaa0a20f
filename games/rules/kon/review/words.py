"""Moves and turning points in plain words: catalogue messages with their details.

The site puts a player's name for `seat`, so Russian keeps it nominative and verbs in the present.
"""

from collections.abc import Sequence

from games.engine.events import Event
from games.engine.game import Json
from games.engine.texts import N_
from games.rules.kon import odds
from games.rules.kon.state import TARGET, KonState
from games.rules.kon.view import view_of

SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}

MOVES = {
    "flip": N_("Flip a card"),
    "stop": N_("Stop here"),
    "play": N_("Play %(card)s"),
    "throw": N_("Throw %(card)s at %(seat)s"),
    "rollback": N_("Roll %(seat)s back with %(card)s"),
    "own rollback": N_("Roll your own tower back with %(card)s"),
}
GOOD_DEAL = N_("The deal was in your favour: you got %(cards)s.")
BAD_DEAL = N_("The deal was against you: you got %(cards)s, and %(seat)s got %(theirs)s.")
MY_STORIES = {
    "golden": N_("Your %(card)s made golden aces and took the pot."),
    "flip fell": N_(
        "On %(sum)s a flip would collapse you %(risk)s%% of the time, and it did: %(card)s came."
    ),
    "flip dared": N_(
        "On %(sum)s a flip would collapse you %(risk)s%% of the time, but %(card)s made %(total)s."
    ),
    "flip": N_("On %(sum)s you flipped %(card)s, which made %(total)s."),
    "play": N_("On %(sum)s you played %(card)s, which made %(total)s."),
    "stop": N_("You stopped on %(total)s."),
    "own rollback": N_("You rolled your tower back from %(sum)s to %(total)s."),
    "topple": N_("You threw %(card)s, and %(seat)s collapsed from %(sum)s."),
    "push": N_("Your %(card)s took %(seat)s from %(sum)s to %(total)s."),
    "push drew": N_(
        "Your %(card)s took %(seat)s from %(sum)s to %(total)s, and they drew %(drawn)s."
    ),
}
RIVALS_STORIES = {
    "golden": N_("%(seat)s made golden aces with %(card)s and took the pot."),
    "flip fell": N_("%(seat)s flipped %(card)s on %(sum)s and collapsed."),
    "flip dared": N_(
        "%(seat)s flipped on %(sum)s at a %(risk)s%% risk of collapse, and %(card)s made %(total)s."
    ),
    "flip": N_("%(seat)s flipped %(card)s on %(sum)s, which made %(total)s."),
    "play": N_("%(seat)s played %(card)s on %(sum)s, which made %(total)s."),
    "stop": N_("%(seat)s stopped on %(total)s."),
    "own rollback": N_("%(seat)s rolled their tower back from %(sum)s to %(total)s."),
    "topple": N_("%(seat)s toppled a rival's %(sum)s with %(card)s."),
    "topple me": N_("%(seat)s toppled your %(sum)s with %(card)s."),
    "push": N_("%(seat)s took a rival from %(sum)s to %(total)s with %(card)s."),
    "push me": N_("%(seat)s took you from %(sum)s to %(total)s with %(card)s."),
    "push me drew": N_(
        "%(seat)s took you from %(sum)s to %(total)s with %(card)s, and you drew %(drawn)s."
    ),
}
RESHUFFLED_DRAW = N_("The discard was shuffled, and %(seat)s drew %(drawn)s.")


def move_text(move: str, seat: int) -> Json:
    verb, *rest = move.split()
    target = int(rest[1]) if len(rest) > 1 else seat
    kind = "own rollback" if verb == "rollback" and target == seat else verb
    return _message(MOVES[kind], card=_cards(rest[:1]), seat=target)


def story(
    state: KonState, following: KonState, events: list[Event], seat: int, swings: Sequence[float]
) -> Json:
    """What one log entry did, told to the seat."""
    event = next(event for event in events if event["type"] != "reshuffle")
    hands = following["hands"]
    if event["type"] == "deal":
        favoured = swings.index(max(swings))
        text = GOOD_DEAL if swings[seat] > 0 else BAD_DEAL
        return _message(
            text, cards=_cards(hands[seat]), seat=favoured, theirs=_cards(hands[favoured])
        )
    mover: int = event["seat"]
    target: int = event.get("target", mover)
    drawn = _cards(hands[target][-1:]) if any(e["type"] == "draw" for e in events) else ""
    if event["type"] == "draw":
        return _message(RESHUFFLED_DRAW, seat=mover, drawn=drawn)
    risk = round(100 * odds.collapse_risk(view_of(state, mover)))
    kind, stories = _kind(event, following, risk), MY_STORIES if mover == seat else RIVALS_STORIES
    if target == seat != mover:
        kind += " me"
    if drawn and f"{kind} drew" in stories:
        kind += " drew"
    return _message(
        stories[kind],
        seat=target if mover == seat else mover,
        card=_cards([event["card"]] if "card" in event else []),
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


def _message(text: str, **details: object) -> Json:
    used = {name: value for name, value in details.items() if f"%({name})s" in text}
    return {"text": text, "details": used}


def _cards(cards: Sequence[str]) -> str:
    return " ".join(card[0].replace("T", "10") + SUIT_SIGNS[card[1]] for card in cards)
