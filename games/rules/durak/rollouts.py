"""Guessing the unseen cards, and playing a guess to the end with thrifty players."""

from dataclasses import dataclass, replace
from random import Random

from games.engine.cards import DECK_36
from games.engine.game import View
from games.rules.durak.bits import EVERY, PLAIN, Pack, pack_for
from games.rules.durak.state import HAND_SIZE, MOST_ATTACKS, cards_on, unbeaten

LONGEST_GAME = 80
LATE_DECK = 6
LOW_PLAIN = (1 << 21) - 1
"""Plain cards up to the queen."""


@dataclass(slots=True)
class World:
    """One way the cards may lie. Cards are bits of the `pack`."""

    pack: Pack
    hands: list[int]
    deck: list[int]
    players: list[int]
    """Those still in, round the table: the attacker first and the defender second."""
    table: int
    unbeaten: int
    room: int
    taking: bool
    most: int
    passed: int | None = None


def guess(view: View, rng: Random) -> World:
    """Deal out the unseen cards at random, in keeping with all that has been seen."""
    pack, seats = pack_for(view["trump"]), len(view["hand_sizes"])
    held = [view["hand"] if seat == view["seat"] else view["known"][seat] for seat in range(seats)]
    table = cards_on(view["table"])
    bottom = [view["trump_card"]] if view["deck"] else []
    seen = {*table, *view["discard"], *bottom}.union(*held)
    unseen = [pack.bit[card] for card in DECK_36 if card not in seen]
    rng.shuffle(unseen)
    hands = [
        pack.of(cards) + sum(unseen.pop() for _ in range(size - len(cards)))
        for cards, size in zip(held, view["hand_sizes"], strict=True)
    ]
    order = [(view["attacker"] + step) % seats for step in range(seats)]
    return World(
        pack=pack,
        hands=hands,
        deck=[pack.bit[card] for card in bottom] + unseen,
        players=[seat for seat in order if view["out_in"][seat] is None],
        table=pack.of(table),
        unbeaten=pack.of(unbeaten(view["table"])),
        room=view["limit"] - len(view["table"]),
        taking=view["taking"],
        most=MOST_ATTACKS if view["discard"] else MOST_ATTACKS - 1,
    )


def after(world: World, seat: int, move: str) -> World:
    """A copy of the world with one card played, or with a take or a pass."""
    world = replace(world, hands=world.hands[:], deck=world.deck[:])
    verb, *names = move.split()
    if verb == "take":
        world.taking = True
    elif verb == "pass":
        world.passed = seat
    else:
        cards = [world.pack.bit[name] for name in names]
        world.hands[seat] ^= cards[-1]
        world.table |= cards[-1]
        world.unbeaten ^= cards[0]
        world.room -= verb == "attack"
    if verb == "transfer":
        world.players = world.players[1:] + world.players[:1]
        limit = min(world.most, world.hands[world.players[1]].bit_count())
        world.room = limit - world.unbeaten.bit_count()
    return world


def outcome(world: World, seat: int) -> float:
    """Play the world out, spending it: the share of rivals that the seat finishes before."""
    hands, deck = world.hands, world.deck
    rivals = len(world.players) - 1
    for _ in range(LONGEST_GAME):
        _finish_bout(world)
        players = world.players
        if deck:
            for player in (players[0], *players[2:], players[1]):
                for _ in range(min(HAND_SIZE - hands[player].bit_count(), len(deck))):
                    hands[player] |= deck.pop()
        first = 2 if world.taking else 1
        left = players[first:] + players[:first]
        if not deck:
            left = [player for player in left if hands[player]]
            if not hands[seat]:
                return (len(left) + (len(players) - len(left) - 1) / 2) / rivals
            if len(left) == 1:
                return 0.0
        lead = hands[left[0]] & -hands[left[0]]
        hands[left[0]] ^= lead
        world.players, world.table, world.unbeaten, world.taking = left, lead, lead, False
        world.room = min(world.most, hands[left[1]].bit_count()) - 1
    return (len(world.players) - 1) / 2 / rivals


def _finish_bout(world: World) -> None:
    hands, beaters, same_rank = world.hands, world.pack.beaters, world.pack.same_rank
    table, waiting, room, taking = world.table, world.unbeaten, world.room, world.taking
    defender, passed = world.players[1], world.passed
    ranks = same_rank.get(table) or world.pack.ranks(table)
    spare = LOW_PLAIN if len(world.deck) > LATE_DECK else PLAIN if world.deck else EVERY
    while True:
        while waiting and not taking:
            attack = waiting & -waiting
            covers = hands[defender] & beaters[attack]
            if not covers:
                taking = True
                break
            card = covers & -covers
            hands[defender] ^= card
            waiting ^= attack
            table |= card
            ranks |= same_rank[card]
        if not room:
            break
        for thrower in world.players:
            cards = hands[thrower] & ranks & spare
            if cards and thrower != defender and thrower != passed:
                waiting, passed = cards & -cards, None
                hands[thrower] ^= waiting
                table |= waiting
                room -= 1
                break
        else:
            break
    if taking:
        hands[defender] |= table
    else:
        world.most = MOST_ATTACKS
    world.taking, world.passed = taking, None
