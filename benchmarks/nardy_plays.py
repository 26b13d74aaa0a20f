"""Short nardy's legal plays against those of OpenSpiel's backgammon (`pip install open_spiel`).

OpenSpiel plays games at random, and at every roll both programs list the positions that can
result. The exit status is 1 if any two lists differ.
"""

import argparse
import sys
from random import Random
from typing import Any

import pyspiel

from games.rules.nardy.position import Position
from games.rules.nardy.turn import Turn


def position_of(state: Any, player: int) -> Position:
    def side(owner: int) -> tuple[int, ...]:
        points = [state.board(owner, index) for index in range(24)]
        # The observation holds 192 numbers for the points, and then the owner's bar and score.
        bar, off = map(int, state.observation_tensor(owner)[192:194])
        return off, *(points if owner else points[::-1]), bar

    return Position("short", side(player), side(1 - player))


def outcomes(state: Any, player: int) -> set[Position]:
    """OpenSpiel plays a double as two actions in a row."""
    if state.current_player() != player:
        return {position_of(state, player)}
    return set().union(*(outcomes(state.child(action), player) for action in state.legal_actions()))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    rng, game = Random(0), pyspiel.load_game("backgammon")
    rolls = plays = differences = 0
    for _ in range(parser.parse_args().games):
        state = game.new_initial_state()
        while not state.is_terminal():
            just_rolled = state.is_chance_node()
            state.apply_action(rng.choice(state.legal_actions()))
            if not just_rolled or state.is_chance_node():
                continue
            player = state.current_player()
            dice = tuple(map(int, state.observation_tensor(player)[-2:]))
            position, theirs = position_of(state, player), outcomes(state, player)
            ours = set(Turn(position, dice, is_first=False).plays.values())
            rolls, plays = rolls + 1, plays + len(theirs)
            if ours != theirs:
                differences += 1
                print(
                    f"{position} {dice}: {len(ours - theirs)} extra, {len(theirs - ours)} missing"
                )
    print(f"{rolls} rolls, {plays} plays, {differences} rolls with a difference")
    return 1 if differences else 0


if __name__ == "__main__":
    sys.exit(main())
