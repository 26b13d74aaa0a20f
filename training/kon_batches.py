"""The compiled steps of Kon's self-play, each over a batch of packed tables."""

from typing import Any

import numpy as np

from games.rules.kon.expert import features, stacks
from games.rules.kon.expert import table as t
from games.rules.kon.state import HAND_SIZE
from training import kon_simulator as simulator
from training.kon_compiled import compiled
from training.kon_learning import Sparse, move_into, sparse_rows

Array = Any
FLIP_SAMPLES = 4
WIDEST = features.inputs_for(t.MOST_SEATS)


@compiled
def seed(number: int) -> None:
    np.random.seed(number)


@compiled
def encode(tables: Array, open_hands: bool, marker: int) -> tuple[Sparse, Array, Array, Array]:
    """The inputs, the line-ups (padded with NOBODY), each slot's rough chance, and the stakes.

    A `marker` other than 0 is one more input, which is set when seat 0 is to move.
    """
    rows, inputs = sparse_rows(len(tables)), np.zeros(WIDEST + 1, np.float32)
    orders = np.full((len(tables), t.MOST_SEATS), t.NOBODY, np.int64)
    rough, stakes = np.zeros(orders.shape, np.float32), np.zeros(len(tables), np.float32)
    for row in range(len(tables)):
        table, order = tables[row], orders[row]
        living = features.line_up(table, order)
        features.encode(table, order, living, open_hands, inputs)
        if marker:
            inputs[marker] = table[t.TURN] == 0
        move_into(rows, row, inputs, max(features.inputs_for(living), marker + 1))
        for slot in range(living):
            rough[row, slot], stakes[row] = features.yardstick(table, order[slot], living)
    return rows, orders, rough, stakes


@compiled
def chances_by_seat(outputs: Array, orders: Array, rough: Array, stakes: Array) -> Array:
    """A critic's outputs as winning chances."""
    chances = np.zeros(orders.shape, np.float32)
    for row in range(len(orders)):
        living, total = 0, 0.0
        while living < t.MOST_SEATS and orders[row, living] != t.NOBODY:
            total += outputs[row, living]
            living += 1
        for slot in range(living):
            lead = stakes[row] * (outputs[row, slot] - total / living)
            chances[row, orders[row, slot]] = rough[row, slot] + lead
    return chances


@compiled
def encode_stacks(tables: Array) -> tuple[Sparse, Array, Array]:
    """For every living seat of every table in turn: its inputs, its chips and the ante."""
    count = 0
    for table in tables:
        count += stacks.count_living(table)
    rows, inputs = sparse_rows(count), np.zeros(stacks.INPUTS, np.float32)
    chips, antes, row = np.zeros(count, np.float32), np.zeros(count, np.float32), 0
    for table in tables:
        for seat in range(table[t.SEATS]):
            if table[t.STATUS + seat] != t.OUT:
                chips[row], antes[row] = stacks.encode_stack(table, seat, inputs)
                move_into(rows, row, inputs, stacks.INPUTS)
                row += 1
    return rows, chips, antes


@compiled
def legal_outputs(tables: Array, orders: Array) -> Array:
    """For each of a player network's outputs, its action, or NOBODY where that is illegal."""
    legal = np.full((len(tables), t.ACTIONS), t.NOBODY, np.int64)
    actions = np.zeros(t.ACTIONS, np.int64)
    for row in range(len(tables)):
        for index in range(simulator.list_actions(tables[row], actions)):
            legal[row, features.output_of(actions[index], orders[row])] = actions[index]
    return legal


@compiled
def expand(tables: Array, legal: Array, tried: Array) -> tuple[Array, Array]:
    """The tables after each tried action, and the flat index of the action that led to each.

    A flip is tried with several cards, spread evenly over the deck; all draws get the same card.
    """
    most = tried.sum() + FLIP_SAMPLES * len(tables)
    children, parents = np.empty((most, t.SIZE), tables.dtype), np.empty(most, np.int64)
    count = 0
    for row in range(len(tables)):
        luck = np.random.random()
        for output in range(t.ACTIONS):
            if tried[row, output]:
                samples = FLIP_SAMPLES if output == t.FLIP else 1
                for sample in range(samples):
                    coming = simulator.next_rank(tables[row], (sample + luck) / samples)
                    simulator.copy(tables[row], children[count])
                    simulator.advance(children[count], legal[row, output], coming)
                    parents[count] = row * t.ACTIONS + output
                    count += 1
    return children[:count], parents[:count]


@compiled
def back_up(
    chances: Array, parents: Array, policy: Array, orders: Array, rough: Array, stakes: Array
) -> tuple[Array, Array]:
    """In the networks' units: each action's worth to the mover, and the policy's to each slot."""
    worth, values = np.zeros(policy.shape, np.float32), np.zeros(orders.shape, np.float32)
    for child in range(len(parents)):
        row, output = parents[child] // t.ACTIONS, parents[child] % t.ACTIONS
        share = 1 / FLIP_SAMPLES if output == t.FLIP else 1.0
        for slot in range(t.MOST_SEATS):
            if orders[row, slot] != t.NOBODY:
                lead = share * (chances[child, orders[row, slot]] - rough[row, slot]) / stakes[row]
                values[row, slot] += policy[row, output] * lead
                if slot == 0:
                    worth[row, output] += lead
    return worth, values


@compiled
def advance_all(tables: Array, actions: Array) -> None:
    for row in range(len(tables)):
        coming = simulator.next_rank(tables[row], np.random.random())
        simulator.advance(tables[row], actions[row], coming)


@compiled
def deal_where_due(tables: Array, openings: Array) -> None:
    """Start the next round where one has ended, keeping the table before it in `openings`."""
    for row in range(len(tables)):
        if tables[row, t.TURN] == t.NOBODY:
            simulator.copy(tables[row], openings[row])
            simulator.deal(tables[row], np.random.random(t.MOST_SEATS * HAND_SIZE))
