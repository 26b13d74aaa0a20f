"""The weeks before today: searches, games of every kind, and tournaments, in the order of time."""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from random import Random
from typing import Any

from django.utils import timezone

from accounts.callers import Caller
from backoffice import days
from games.actions import daily, seating
from games.actions.create import Order, create, seat_together
from games.engine import registry
from games.engine.game import Game
from games.jobs import ended_games
from games.models import Status, site_date
from konsite.demo import cast
from konsite.demo.playing import Clock, back_at, play_out
from ladder import rated
from lobby.models import Ending, Search
from lobby.search import questions, searches
from lobby.search.terms import Terms
from tournaments import entries, organising, rounds
from tournaments.models import Tournament

Event = Callable[[Clock], None]
DAYS = 45
LAST_EVENT = timedelta(hours=2)
"""Before now, so that even a tournament has ended."""
SHORT_GAME = {"chips": 4, "ante_every": 2}


class History:
    def __init__(self, main_games: int) -> None:
        self.rng, self.main_games = Random(21), main_games
        self.gone = 0.0
        """The share of the history that is written."""

    def write(self) -> None:
        plan = self._plan()
        end = timezone.now() - LAST_EVENT
        with back_at(self._moment(end)):
            for name in cast.REGULARS:
                cast.player(name)
        for number, event in enumerate(plan, 1):
            self.gone = number / len(plan)
            with back_at(self._moment(end)) as clock:
                event(clock)
        days.count_again()

    def _moment(self, end: datetime) -> datetime:
        """Events come closer together as the site grows."""
        return end - timedelta(days=DAYS) * (1 - self.gone**0.65)

    def _plan(self) -> list[Event]:
        games, tenth = registry.every(), self.main_games // 10
        main, *others = (game for game in games if not game.solo)
        few = min(2, tenth)
        plan: list[Event] = [
            *[partial(self._ranked, main)] * self.main_games,
            *[partial(self._ranked, game) for game in others] * few,
            *[partial(self._rated, main)] * 3 * tenth,
            *[partial(self._rated, game) for game in others] * (few - 1),
            *[partial(self._friendly, main)] * 2 * tenth,
            *[partial(self._alone, game) for game in games if game.solo] * min(4, tenth),
            *[partial(self._give_up, main)] * 2 * tenth,
        ]
        self.rng.shuffle(plan)
        if few:
            plan.insert(len(plan) * 4 // 5, partial(self._tournament, main, 4, few + 1))
        if few > 1:
            plan.insert(len(plan) // 2, partial(self._tournament, others[0], 2, 2))
        return plan

    def _players(self, count: int) -> list[Caller]:
        """Mostly regulars. Latecomers arrive one by one, and stay for a while."""
        arrived = cast.LATECOMERS[: round(self.gone * len(cast.LATECOMERS))]
        about = cast.REGULARS + arrived[-5:]
        return [cast.player(name) for name in self.rng.sample(about, count)]

    def _search(self, game: Game[Any], players: list[Caller], clock: Clock) -> list[Search]:
        for number in range(1, len(players) + 1):
            searches.start(players[number - 1], Terms([game.name]))
            clock.wait(self.rng.expovariate(1 / (16 - 10 * self.gone)))
        found = Search.objects.filter(user__in=[caller.user for caller in players])
        found.update(seen_at=clock.now)
        return list(found)

    def _ranked(self, game: Game[Any], clock: Clock) -> None:
        players = self._players(self.rng.choice(game.seat_counts[:3]))
        # The matcher is not asked: it could seat a demo player with a person who is searching.
        questions.drop(self._search(game, players, clock), Ending.SEATED)
        table = seat_together([caller.user for caller in players], game, game.presets[0].options)
        play_out(table, clock, self.rng)

    def _give_up(self, game: Game[Any], clock: Clock) -> None:
        (searcher,) = self._players(1)
        self._search(game, [searcher], clock)
        searches.stop(searcher.user)

    def _rated(self, game: Game[Any], clock: Clock) -> None:
        caller = cast.player(self.rng.choice(cast.REGULARS[:5]))
        play_out(rated.start(caller, game, game.presets[0]), clock, self.rng)

    def _friendly(self, game: Game[Any], clock: Clock) -> None:
        host, guest = self._players(2)
        table = create(host, Order(game.name, 2, SHORT_GAME, invite=[guest.user.name])).table
        seating.join(table.code, guest)
        play_out(table, clock, self.rng)

    def _alone(self, game: Game[Any], clock: Clock) -> None:
        play_out(create(self._players(1)[0], Order(game.name, 1)).table, clock, self.rng)

    def _tournament(self, game: Game[Any], seats: int, length: int, clock: Clock) -> None:
        host, *field = self._players(1 + min(8, 3 * seats))
        options = SHORT_GAME if seats > 2 else {}
        wanted = Tournament(game=game.name, seats=seats, rounds=length, options=options)
        wanted.listed, wanted.break_seconds = True, 0
        wanted.name = "Демо-кубок леса" if seats > 2 else "Демо-турнир на опушке"
        tournament = organising.create(host, wanted)
        for caller in field:
            entries.join(tournament.code, caller)
        organising.start(tournament.code, host.user)
        playing = tournament.pairings.filter(table__status=Status.PLAYING).select_related("table")
        while pairings := list(playing.all()):
            began = clock.now
            ends = []
            for pairing in pairings:
                assert pairing.table
                clock.now = began
                play_out(pairing.table, clock, self.rng)
                ends.append(clock.now)
            clock.now = max(ends)
            ended_games.count_ended_games()
            rounds.keep_going()


def play_games_of_the_day(rng: Random) -> None:
    """Those who have played today's already keep their attempt."""
    today = site_date()
    midnight = days.start_of(today)
    for game in (game for game in registry.every() if game.daily):
        for name in cast.REGULARS[:4]:
            with back_at(max(midnight, timezone.now() - LAST_EVENT / 2)) as clock:
                table = daily.start(cast.player(name), game, today)
                if table.is_open:
                    play_out(table, clock, rng)
