"""Search for a forced win. With two players and no deck, memory shows both hands."""

from collections.abc import Sequence

from games.rules.durak.bits import Pack, each
from games.rules.durak.rollouts import World, after
from games.rules.durak.state import MOST_ATTACKS

NODES = 7_000
DEEPEST = 150
WIN, DRAW, LOSS = 1, 0, -1


class _OutOfNodesError(Exception):
    pass


def best_moves(world: World, seat: int, moves: Sequence[str], transfers: bool) -> list[str]:
    """The first move found to win; failing that, all that are not known to do worse."""
    search = _Search(world.pack, transfers)
    values = dict.fromkeys(moves, DRAW)
    for move in moves:
        try:
            values[move] = search.value(after(world, seat, move), seat)
        except _OutOfNodesError:
            break
        if values[move] == WIN:
            break
    best = max(values.values())
    return [move for move in moves if values[move] == best]


class _Search:
    """Values are the attacker's. Cards are led and thrown one at a time."""

    def __init__(self, pack: Pack, transfers: bool) -> None:
        self.pack, self.transfers = pack, transfers
        self.nodes = 0
        self.depth = 0
        self.leads: dict[tuple[int, int], int] = {}

    def value(self, world: World, seat: int) -> int:
        attacker, defender = (world.hands[player] for player in world.players)
        table, ranks = world.table, self.pack.ranks(world.table)
        room = world.room if world.passed is None else 0
        if world.taking:
            value = self._pile_on(attacker, defender | table, attacker & ranks, room)
        elif world.unbeaten:
            value = self._defend(attacker, defender, table, ranks, world.unbeaten, room)
        else:
            value = self._throw(attacker, defender, table, ranks, room)
        return value if seat == world.players[0] else -value

    def _lead(self, attacker: int, defender: int) -> int:
        if not attacker or not defender:
            return bool(defender) - bool(attacker)
        if (attacker, defender) in self.leads:
            return self.leads[attacker, defender]
        # Transfers can bring a position round again, which wins for nobody.
        self.leads[attacker, defender] = DRAW
        best, room = LOSS, min(MOST_ATTACKS, defender.bit_count()) - 1
        for card in each(attacker):
            ranks = self.pack.same_rank[card]
            best = max(best, self._defend(attacker ^ card, defender, card, ranks, card, room))
            if best == WIN:
                break
        self.leads[attacker, defender] = best
        return best

    def _defend(
        self, attacker: int, defender: int, table: int, ranks: int, waiting: int, room: int
    ) -> int:
        if not waiting:
            return self._throw(attacker, defender, table, ranks, room)
        self._count()
        self.depth += 1
        attack, best = waiting & -waiting, WIN
        for card in each(defender & self.pack.beaters[attack]):
            wider = ranks | self.pack.same_rank[card]
            rest = waiting ^ attack
            best = min(
                best, self._defend(attacker, defender ^ card, table | card, wider, rest, room)
            )
            if best == LOSS:
                break
        if self.transfers and waiting == table:
            spare = min(MOST_ATTACKS, attacker.bit_count()) - table.bit_count() - 1
            for card in each(defender & ranks):
                if spare >= 0 and best != LOSS:
                    more = table | card
                    best = min(
                        best, -self._defend(defender ^ card, attacker, more, ranks, more, spare)
                    )
        if best != LOSS:
            best = min(best, self._pile_on(attacker, defender | table, attacker & ranks, room))
        self.depth -= 1
        return best

    def _throw(self, attacker: int, defender: int, table: int, ranks: int, room: int) -> int:
        best = LOSS
        for card in each(attacker & ranks if room else 0):
            best = max(
                best, self._defend(attacker ^ card, defender, table | card, ranks, card, room - 1)
            )
            if best == WIN:
                return best
        return max(best, -self._lead(defender, attacker))

    def _pile_on(self, attacker: int, defender: int, throwable: int, room: int) -> int:
        self._count()
        best = LOSS
        for card in each(throwable if room else 0):
            throwable ^= card
            best = max(best, self._pile_on(attacker ^ card, defender | card, throwable, room - 1))
            if best == WIN:
                return best
        return max(best, self._lead(attacker, defender))

    def _count(self) -> None:
        self.nodes += 1
        if self.nodes > NODES or self.depth > DEEPEST:
            raise _OutOfNodesError
