"""How many colluding pairs the collusion view catches, and how many honest ones it flags.

Bots play real four-seat games of Kon. Some pairs are honest friends who sit together, some never
topple each other, and in some one player throws the game to the other.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random

from benchmarks.confidence import share
from games.engine import registry
from games.engine.game import View
from games.engine.match import Match
from games.engine.selfplay import Policy, play_out
from moderation import collusion

GAME = registry.find("kon")
BOTS = ("easy", "medium", "careful", "gambler", "bully")
ROLES = ("friends", "sparing", "feeding")
PAIRS_A_ROLE = 10
PLAYERS = 120
PLANNED_SHARE = 0.3


def policy(bot: str, role: str, partner: int | None) -> Policy:
    def choose(view: View, legal: Sequence[str], rng: Random) -> str:
        if partner is not None and role == "feeding" and "flip" in legal:
            return "flip"
        move = GAME.choose(bot, view, legal, rng)
        if role == "sparing" and move.startswith("throw") and move.endswith(f" {partner}"):
            return "flip" if view["sums"][view["seat"]] <= 10 and "flip" in legal else "stop"
        return move

    return choose


def simulate(
    games: int, rng: Random
) -> tuple[list[collusion.Sign], dict[frozenset[int], str], int]:
    roles = {frozenset((2 * n, 2 * n + 1)): ROLES[n % 3] for n in range(3 * PAIRS_A_ROLE)}
    bots = [rng.choice(BOTS) for _player in range(PLAYERS)]
    pairs: defaultdict[collusion.Pair, Counter[str]] = defaultdict(Counter)
    totals: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for number in range(games):
        seated = set(rng.choice(list(roles))) if rng.random() < PLANNED_SHARE else set()
        while len(seated) < 4:
            seated.add(rng.randrange(PLAYERS))
        users, players = rng.sample(sorted(seated), 4), []
        for user in users:
            role = roles.get(frozenset((user, user ^ 1)), "")
            partner = users.index(user ^ 1) if user ^ 1 in users else None
            players.append(
                policy(bots[user], "" if role == "feeding" and user % 2 else role, partner)
            )
        before, moves = Match.begin(GAME, 4, GAME.presets[0].options), []
        for entry, match, _events in play_out(before, players, str(number)):
            moves += [(before.state, entry)] * ("move" in entry)
            before = match
        for (seat, rival), counts in collusion.counts_of(
            GAME, moves, before.due.places or []
        ).items():
            pairs[users[seat], users[rival]].update(counts)
            totals[users[seat]].update(counts)
    return collusion.signs(pairs, totals), roles, len(pairs) // 2


def main(games: int) -> None:
    signs, roles, met = simulate(games, Random(4))
    print(f"{games} games; a planned pair shares about {games * PLANNED_SHARE / len(roles):.0f}.")
    for label, kinds in (
        ("by their play", ("spares", "feeds")),
        ("as often together", ("together",)),
    ):
        pairs = {frozenset((sign.player, sign.rival)) for sign in signs if sign.kind in kinds}
        flagged = Counter(roles.get(pair, "strangers") for pair in pairs)
        for role in (*ROLES, "strangers"):
            among = PAIRS_A_ROLE if role in ROLES else met - len(roles)
            print(f"  {role} flagged {label}: {flagged[role]}, {share(flagged[role], among)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3000)
    main(parser.parse_args().games)
