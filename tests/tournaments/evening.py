"""A tournament for tests that need no server."""

from games.actions import acts
from games.jobs import ended_games
from games.models import Status
from tests.tables import QUICK, browser_of, person, sitters, sitting
from tournaments import entries, organising, rounds
from tournaments.lookup import find
from tournaments.models import Tournament

NAMES = ("Анна", "Борис", "Вера", "Глеб", "Даша", "Егор", "Жанна", "Зоя")


class Evening:
    def __init__(self, count, game="chess", begun=True, **terms):
        self.host = person("Хозяйка")
        self.players = [person(name) for name in NAMES[:count]]
        terms = {"name": "Кубок", "seats": 2, "rounds": 3, "break_seconds": 0} | terms
        options = QUICK if game == "kon" else {}
        tournament = Tournament(game=game, options=options, seed="fixed", **terms)
        self.code = organising.create(self.host, tournament).code
        self.url = tournament.get_absolute_url()
        for player in self.players:
            entries.join(self.code, player)
        if begun:
            self.start()

    def start(self):
        organising.start(self.code, self.host.user)

    @property
    def now(self):
        return find(self.code)

    def shown(self, to=None):
        return browser_of(to or self.host).get(f"/api/v1/tournaments/{self.code}").json()

    def points(self):
        return {line["name"]: line["points"] for line in self.shown()["standings"]}

    def state_of(self, player):
        return self.now.entrants.get(user=player.user).state

    def tables(self):
        playing = self.now.pairings.filter(table__status=Status.PLAYING).order_by("number")
        return list(playing.values_list("table__code", flat=True))

    def seated(self):
        return {caller.user.name for code in self.tables() for caller in sitters(code)}

    def play_round(self):
        for code in self.tables():
            decide(code)
        self.go_on()

    def go_on(self):
        ended_games.count_ended_games()
        rounds.keep_going()


def decide(code):
    """Players resign from the newest account on, so the oldest wins."""
    still_in = [seat.index for seat in sitting(code).people]
    callers = sorted((sitters(code)[seat] for seat in still_in), key=lambda c: -c.user.pk)
    for loser in callers[:-1]:
        acts.act(code, loser, "resign")
