"""Real games between bots, played in the names of plainly labelled demo players."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from random import Random
from typing import Any, cast

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.engine import registry
from games.engine.entries import Entry
from games.engine.game import Game
from games.engine.match import Match
from games.engine.options import complete
from games.engine.selfplay import Policy, play_out
from games.jobs import ended_games
from games.models import Actor, Kind, Table
from games.tables.editing import Edit

PLAYERS = {
    "Лиса": "hard", "Медведь": "medium", "Заяц": "easy", "Волк": "hard", "Ёж": "medium",
    "Сова": "hard", "Белка": "easy", "Бобр": "medium", "Рысь": "medium", "Лось": "easy",
}  # fmt: skip
DAYS = 45


def fill(main_games: int) -> int:
    """So many games of the main game, and two of each other game of several players."""
    rng = Random(21)
    users = {
        User.objects.create_user(f"Демо-{name}", is_demo=True): level
        for name, level in PLAYERS.items()
    }
    main, *others = (game for game in registry.every() if not game.solo)
    plan = [main] * main_games + others * min(2, main_games // 10)
    rng.shuffle(plan)
    for number, game in enumerate(plan):
        seated = rng.sample(list(users), rng.choice(game.seat_counts[:3]))
        # Strong bots think for too long in the board games.
        levels = [users[user] if game is main else "easy" for user in seated]
        began = timezone.now() - timedelta(days=DAYS) * (1 - number / len(plan))
        store_game(game, seated, levels, began, f"{rng.getrandbits(256):064x}")
        ended_games.count_ended_games()
    return len(plan)


def store_game(
    game: Game[Any],
    users: Sequence[User],
    players: Sequence[str | Policy],
    began: datetime,
    seed: str,
) -> Table:
    """Play a whole ranked game through the table's own log."""
    options = complete(game.options, game.presets[0].options)
    # The bots think before the transaction, which on SQLite keeps every other writer waiting.
    log = [
        entry
        for entry, _match, _events in play_out(
            Match.begin(game, len(users), options), players, seed
        )
    ]
    with transaction.atomic():
        table = Table.objects.create(
            game=game.name,
            rules=game.rules,
            options=options,
            seat_count=len(users),
            kind=Kind.RANKED,
            seed=seed,
            created_at=began,
        )
        edit = Edit(table)
        edit.now = began
        for index, user in enumerate(users):
            edit.sit(index, user=user)
        edit.start()
        for entry in log:
            edit.now += timedelta(seconds=3)
            edit.log(cast(Entry, entry), Actor.PERSON if "move" in entry else Actor.HOUSE)
        edit.save()
    return table
