"""How a round of Kon opens, and where its pot goes."""

from games.engine.events import Event, confide
from games.engine.game import places_by
from games.engine.options import Options
from games.rules.kon.state import (
    FIGURES,
    HAND_SIZE,
    LAST_ROUND,
    TARGET,
    KonState,
    Summary,
    ante,
    living,
    round_limit,
    seats_from,
)


def start(seats: int, options: Options) -> KonState:
    return KonState(
        options=options,
        round=0,
        first=0,
        turn=None,
        pot=0,
        chips=[options["chips"]] * seats,
        opening_chips=[options["chips"]] * seats,
        status=["playing"] * seats,
        out_in=[None] * seats,
        hands=[[] for _ in range(seats)],
        towers=[[] for _ in range(seats)],
        sums=[0] * seats,
        deck=[],
        discard=[],
        awaited=None,
        summary=None,
        figures={name: [0] * seats for name in FIGURES},
    )


def open_round(state: KonState, shuffled: list[str]) -> list[Event]:
    seats, alive = len(state["chips"]), living(state)
    after_last = state["first"] + 1 if state["round"] else 0
    order = [seat for seat in seats_from(state, after_last) if seat in alive]
    state["round"] += 1
    state["first"] = state["turn"] = order[0]
    state["opening_chips"] = list(state["chips"])
    state["status"] = ["playing" if seat in alive else "out" for seat in range(seats)]
    state["hands"] = [[] for _ in range(seats)]
    state["towers"] = [[] for _ in range(seats)]
    state["sums"] = [0] * seats
    state["deck"] = shuffled[::-1]
    state["discard"] = []
    state["summary"] = None
    stake = ante(state["round"], state["options"])
    event: Event = {"type": "deal", "round": state["round"], "ante": stake, "first": order[0]}
    for seat in order:
        paid = min(stake, state["chips"][seat])
        state["chips"][seat] -= paid
        state["pot"] += paid
        state["hands"][seat] = [state["deck"].pop() for _ in range(HAND_SIZE)]
        confide(event, seat, hand=list(state["hands"][seat]))
    return [event]


def close_round(state: KonState, golden: int | None = None) -> Event:
    winner, reason = (golden, "golden") if golden is not None else _highest(state)
    summary = Summary(
        reason=reason,
        winner=winner,
        pot=state["pot"],
        bonus=0,
        forfeits=0,
        statuses=list(state["status"]),
        gains=[],
        parts=_moved_in_play(state),
        out=[],
    )
    if winner is not None:
        _pay(state, winner, summary)
    summary["gains"] = [
        now - before for now, before in zip(state["chips"], state["opening_chips"], strict=True)
    ]
    summary["parts"] = {cause: chips for cause, chips in summary["parts"].items() if any(chips)}
    state["turn"] = None
    state["summary"] = summary
    return {"type": "round", "round": state["round"], "sums": list(state["sums"]), **summary}


def is_over(state: KonState) -> bool:
    last = round_limit(state["options"]) or LAST_ROUND
    return state["turn"] is None and (len(living(state)) == 1 or state["round"] >= last)


def standings(state: KonState) -> list[int]:
    """The living by their chips, then the others by how long they lasted."""
    return places_by(
        [
            (1, chips) if out_in is None else (0, out_in)
            for chips, out_in in zip(state["chips"], state["out_in"], strict=True)
        ]
    )


def _highest(state: KonState) -> tuple[int | None, str]:
    sums = state["sums"]
    standing = [s for s in seats_from(state, state["first"]) if state["status"][s] == "stopped"]
    if not standing:
        return None, "nobody"
    winner = max(standing, key=sums.__getitem__)
    if sums[winner] == TARGET:
        return winner, "ochko"
    return winner, "tie" if sum(sums[s] == sums[winner] for s in standing) > 1 else "closest"


def _moved_in_play(state: KonState) -> dict[str, list[int]]:
    """Until the pot is paid, only antes and topples have moved chips."""
    stake = ante(state["round"], state["options"])
    antes = [-min(stake, chips) for chips in state["opening_chips"]]
    stacks = zip(state["chips"], state["opening_chips"], antes, strict=True)
    return {"ante": antes, "topples": [now - before - paid for now, before, paid in stacks]}


def _pay(state: KonState, winner: int, summary: Summary) -> None:
    chips = state["chips"]
    pot, bonus, forfeits = ([0] * len(chips) for _ in range(3))
    for seat in living(state):
        if seat == winner:
            continue
        if summary["reason"] == "ochko" and chips[seat]:
            chips[seat] -= 1
            bonus[seat] = -1
        if state["opening_chips"][seat] == 0:
            forfeits[seat], chips[seat] = -chips[seat], 0
            if not round_limit(state["options"]):
                summary["out"].append(seat)
                state["status"][seat] = "out"
                state["out_in"][seat] = state["round"]
    pot[winner] = state["pot"]
    bonus[winner] = summary["bonus"] = -sum(bonus)
    forfeits[winner] = summary["forfeits"] = -sum(forfeits)
    summary["parts"] |= {"pot": pot, "bonus": bonus, "forfeits": forfeits}
    chips[winner] += pot[winner] + bonus[winner] + forfeits[winner]
    state["pot"] = 0
    state["figures"]["pots"][winner] += 1
    if summary["reason"] in ("ochko", "golden"):
        state["figures"][summary["reason"]][winner] += 1
