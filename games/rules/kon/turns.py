"""The moves of Kon: which are legal, why the others are not, and what they do."""

from typing import NoReturn

from games.engine.cards import DECK_36, SUITS
from games.engine.events import Event, confide
from games.engine.texts import Refusal
from games.rules.kon.rounds import close_round
from games.rules.kon.state import GOLDEN_SUM, TARGET, THROWABLE, KonState, points, seats_from

WORDS_IN_MOVE = {"flip": 1, "stop": 1, "play": 2, "throw": 3, "rollback": 3}


def legal(state: KonState, seat: int) -> list[str]:
    playing = [other for other, status in enumerate(state["status"]) if status == "playing"]
    moves = ["flip", "stop"] if state["deck"] or state["discard"] else ["stop"]
    for card in state["hands"][seat]:
        moves.append(f"play {card}")
        if card[0] in THROWABLE:
            moves += [f"throw {card} {rival}" for rival in playing if rival != seat]
        if card[0] == "6":
            moves += [f"rollback {card} {target}" for target in playing]
    return moves


def play(state: KonState, seat: int, move: str) -> list[Event]:
    if move not in legal(state, seat):
        _refuse(state, seat, move)
    action, *rest = move.split()
    events: list[Event] = []
    if action == "stop":
        state["status"][seat] = "stopped"
        events.append({"type": "stop", "seat": seat, "sum": state["sums"][seat]})
    elif action == "flip":
        _take_from_deck(state, "flip", seat, events)
    else:
        card, target = rest[0], int(rest[1]) if len(rest) > 1 else seat
        state["hands"][seat].remove(card)
        _land(state, action, seat, target, f"-{card}" if action == "rollback" else card, events)
        if target != seat and state["status"][target] == "playing" and state["turn"] is not None:
            _take_from_deck(state, "draw", target, events)
    return _pass_turn(state, events)


def reshuffle(state: KonState, shuffled: list[str]) -> list[Event]:
    """Make the discard the deck, and finish the move that was waiting for it."""
    awaited = state["awaited"]
    assert awaited is not None
    state["deck"], state["discard"], state["awaited"] = shuffled[::-1], [], None
    events: list[Event] = [{"type": "reshuffle"}]
    _take_from_deck(state, awaited["action"], awaited["seat"], events)
    return _pass_turn(state, events)


def _take_from_deck(state: KonState, action: str, seat: int, events: list[Event]) -> None:
    if not state["deck"]:
        if state["discard"]:
            state["awaited"] = {"action": action, "seat": seat}
    elif action == "flip":
        _land(state, action, seat, seat, state["deck"].pop(), events)
    else:
        card = state["deck"].pop()
        state["hands"][seat].append(card)
        events.append(confide({"type": "draw", "seat": seat}, seat, card=card))


def _land(
    state: KonState, action: str, seat: int, target: int, card: str, events: list[Event]
) -> None:
    tower, before = state["towers"][target], state["sums"][target]
    tower.append(card)
    total = state["sums"][target] = before + points(card)
    events.append(
        {"type": action, "seat": seat, "target": target, "card": card.lstrip("-")}
        | {"before": before, "sum": total}
    )
    two_aces = sum(held[0] == "A" for held in tower) >= 2
    if two_aces and (total == GOLDEN_SUM or state["options"]["golden_any"]):
        events.append(close_round(state, golden=target))
    elif total > TARGET:
        sixes = [f"6{suit}" for suit in SUITS if f"6{suit}" in state["hands"][target]]
        if state["options"]["rescue"] and sixes and total - 6 <= TARGET:
            state["hands"][target].remove(sixes[0])
            _land(state, "rescue", target, target, f"-{sixes[0]}", events)
        else:
            events.append(_collapse(state, target, seat))


def _collapse(state: KonState, owner: int, mover: int) -> Event:
    state["status"][owner] = "collapsed"
    state["discard"] += [card.lstrip("-") for card in state["towers"][owner]]
    state["figures"]["collapses"][owner] += 1
    event: Event = {"type": "collapse", "seat": owner, "sum": state["sums"][owner], "by": None}
    if mover != owner:
        taken = min(1, state["chips"][owner])
        state["chips"][owner] -= taken
        state["chips"][mover] += taken
        state["figures"]["toppled"][mover] += 1
        event |= {"by": mover, "chips": taken}
    return event


def _pass_turn(state: KonState, events: list[Event]) -> list[Event]:
    mover = state["turn"]
    if mover is None or state["awaited"]:
        return events
    playing = [seat for seat in seats_from(state, mover + 1) if state["status"][seat] == "playing"]
    if playing:
        state["turn"] = playing[0]
    else:
        events.append(close_round(state))
    return events


def _refuse(state: KonState, seat: int, move: str) -> NoReturn:
    action, *rest = words = move.split(" ")
    if WORDS_IN_MOVE.get(action) != len(words):
        raise Refusal("A move is flip, stop, play CARD, throw CARD SEAT or rollback CARD SEAT.")
    if action == "flip":
        raise Refusal("The deck and the discard are both empty.")
    card = rest[0]
    if card not in DECK_36:
        raise Refusal("There is no card “%(card)s” in the deck of 36.", card=card[:10])
    if card not in state["hands"][seat]:
        raise Refusal("That card is not in your hand.")
    if action == "rollback" and card[0] != "6":
        raise Refusal("Only a six rolls back.")
    if card[0] == "A":
        raise Refusal("An ace cannot be thrown.")
    if card[0] not in THROWABLE:
        raise Refusal("Only a jack, queen, king or six can be thrown.")
    if rest[1] not in map(str, range(len(state["chips"]))):
        raise Refusal("There is no such seat at this table.")
    if int(rest[1]) == seat:
        raise Refusal("A card is thrown to a rival; on your own tower it is played.")
    if state["status"][int(rest[1])] == "stopped":
        raise Refusal("A stopped tower cannot be touched.")
    raise Refusal("That player is out of the round.")
