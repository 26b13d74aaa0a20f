"""The deal, and all that happens between one bout and the next."""

from games.engine.events import Event, confide
from games.engine.game import places_by
from games.engine.options import Options
from games.rules.durak.state import (
    FIGURES,
    HAND_SIZE,
    MOST_ATTACKS,
    MOST_IDLE_BOUTS,
    DurakState,
    cards_on,
    next_player,
    players_from,
    rank,
    trump_of,
)


def start(seats: int, options: Options) -> DurakState:
    return DurakState(
        options=options,
        bout=0,
        trump_card="",
        deck=[],
        hands=[[] for _ in range(seats)],
        known=[[] for _ in range(seats)],
        discard=[],
        table=[],
        attacker=0,
        defender=1,
        limit=0,
        taking=False,
        passed=[],
        out_in=[None] * seats,
        idle_bouts=0,
        over=False,
        figures={name: [0] * seats for name in FIGURES},
    )


def deal(state: DurakState, cards: list[str]) -> list[Event]:
    state["deck"], state["trump_card"] = cards[::-1], cards[-1]
    events = [{"type": "deal", "trump_card": cards[-1]}, *_refill(state, players_from(state, 0))]
    trumps = [
        (rank(card), seat)
        for seat, hand in enumerate(state["hands"])
        for card in hand
        if card[1] == trump_of(state)
    ]
    return [*events, _open(state, min(trumps)[1] if trumps else 0)]


def aim(state: DurakState, attacker: int) -> None:
    """Point the attack from this seat at the next one."""
    defender = next_player(state, attacker)
    most = MOST_ATTACKS if state["discard"] else MOST_ATTACKS - 1
    state["attacker"], state["defender"] = attacker, defender
    state["limit"] = min(most, len(state["hands"][defender]))


def close(state: DurakState) -> list[Event]:
    defender, taken = state["defender"], state["taking"]
    events = [_clear_table(state)]
    throwers = [seat for seat in players_from(state, state["attacker"]) if seat != defender]
    draws = _refill(state, [*throwers, defender])
    state["idle_bouts"] = state["idle_bouts"] + 1 if taken and not draws else 0
    events += draws
    for seat in players_from(state, 0):
        if not state["hands"][seat]:
            state["out_in"][seat] = state["bout"]
            events.append({"type": "out", "seat": seat})
    left = players_from(state, defender + 1 if taken else defender)
    if len(left) > 1 and state["idle_bouts"] < MOST_IDLE_BOUTS:
        return [*events, _open(state, left[0])]
    state["over"] = True
    if len(left) == 1:
        state["figures"]["durak"][left[0]] = 1
        return [*events, {"type": "end", "reason": "durak", "durak": left[0]}]
    return [*events, {"type": "end", "reason": "stalemate" if left else "draw", "durak": None}]


def standings(state: DurakState) -> list[int]:
    """By the order of leaving; those who still hold cards share the last place."""
    return places_by([-(bout or state["bout"] + 1) for bout in state["out_in"]])


def _open(state: DurakState, attacker: int) -> Event:
    state["bout"] += 1
    aim(state, attacker)
    return {
        "type": "bout",
        "bout": state["bout"],
        "attacker": attacker,
        "defender": state["defender"],
    }


def _clear_table(state: DurakState) -> Event:
    defender, taken, cards = state["defender"], state["taking"], cards_on(state["table"])
    if taken:
        state["hands"][defender] += cards
        state["known"][defender] += cards
    else:
        state["discard"] += cards
    state["figures"]["pickups" if taken else "defences"][defender] += 1
    state["table"], state["taking"], state["passed"] = [], False, []
    return {"type": "pickup" if taken else "discard", "seat": defender, "cards": cards}


def _refill(state: DurakState, seats: list[int]) -> list[Event]:
    events, deck = [], state["deck"]
    for seat in seats:
        count = min(HAND_SIZE - len(state["hands"][seat]), len(deck))
        if count <= 0:
            continue
        cards = [deck.pop() for _ in range(count)]
        shown = [] if deck else [state["trump_card"]]
        state["hands"][seat] += cards
        state["known"][seat] += shown
        event = {"type": "draw", "seat": seat, "count": count, "shown": shown}
        events.append(confide(event, seat, cards=cards))
    return events
