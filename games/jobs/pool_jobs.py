"""The work that runs in processes of its own: bots, hints and picked deals."""

import json
from random import Random

from games.engine import registry
from games.engine.dealing import chance_entry
from games.engine.entries import ChanceEntry
from games.engine.game import Json, View
from games.engine.match import Match, Position
from games.engine.selfplay import Policy, play_out


def daily_seed(seed: str, view: View) -> str:
    """In a game of the day, a bot meets the same view with the same move for everybody."""
    return seed + json.dumps(view, sort_keys=True)


def choose(name: str, rules: int, bot: str, view: View, legal: list[str], seed: str | None) -> str:
    return registry.find(name, rules).choose(bot, view, legal, Random(seed))


def hint(name: str, rules: int, view: View, legal: list[str]) -> Json:
    return registry.find(name, rules).hint(view, legal, Random(0))


def pick(name: str, rules: int, position: Position, seed: str) -> ChanceEntry:
    return chance_entry(Match(registry.find(name, rules), position), seed)


def daily_score(name: str, seed: str) -> int:
    """The strongest bot's score in the game of the day, against the bots that people meet."""
    game = registry.find(name)
    assert game.daily is not None
    assert game.daily.score is not None

    def policy(bot: str) -> Policy:
        return lambda view, legal, _rng: game.choose(
            bot, view, legal, Random(daily_seed(seed, view))
        )

    players = [policy(bot) for bot in (game.levels[-1], *game.daily.bots)]
    *_earlier, last = play_out(Match.begin(game, len(players), game.daily.options), players, seed)
    return game.daily.score(last[1].state, 0)
