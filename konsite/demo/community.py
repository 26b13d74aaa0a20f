"""What lasts beside the games: friends, puzzles, reviews, moderation cases and the owner's news."""

from datetime import timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from accounts.callers import Caller
from coach import demo as puzzles_demo
from friends import players
from games.actions import chat
from games.analysis import reviews, subjects
from games.engine import registry
from games.models import Kind, Status, Table
from konsite.demo import cast
from moderation import reports, sanctions
from moderation.models import Appeal, Measure, Offence, Report, Sanction, Verdict
from owner.models import Announcement
from tournaments import entries, organising
from tournaments.models import Tournament

PUZZLES_EACH = 8
SKILL = {"easy": 0.4, "medium": 0.6, "hard": 0.85}
NEWS = "Игроки с именами «Демо-…» — боты. Они показывают, что умеет сайт."
NEWS_EN = "This site has demo players. Bots play for them, to show what it can do."


def make_friends() -> None:
    users = [cast.player(name).user for name in cast.REGULARS]
    for number, user in enumerate(users):
        for step in (-1, 1, 3):
            players.set_follow(user, users[(number + step) % len(users)], True)


def solve_puzzles(rng: Random) -> None:
    for user in (cast.player(name).user for name in cast.REGULARS):
        puzzles_demo.try_puzzles(user, PUZZLES_EACH, SKILL[cast.level_of(user)], rng)


def ask_for_reviews() -> list[Table]:
    """Of the first ranked game of each kind that has a judge. The server's queue makes them."""
    ranked = Table.objects.filter(seats__user__is_demo=True, kind=Kind.RANKED)
    finished = ranked.filter(status=Status.FINISHED).order_by("pk")
    firsts = (finished.filter(game=game.name).first() for game in registry.every() if game.judge())
    tables = [table for table in firsts if table]
    for table in tables:
        reviews.ask_for(subjects.of_table(table), "demo")
    return tables


@transaction.atomic
def open_cases() -> None:
    """An open report, a dismissed one, and an upheld one whose sanction is appealed."""
    if Report.objects.filter(reporter__is_demo=True).exists():
        return
    # The account decides these cases and no others: it has no rights in the admin.
    moderator = cast.player("Дежурный").user
    rude = _report(0, Offence.ABUSE, "Демо: грубит в чате.", "Играть сначала научись!")
    reason, until = "Демо: грубость в чате.", timezone.now() + timedelta(days=7)
    mute = Sanction(measure=Measure.MUTE, target=rude.target, report=rude, until=until)
    mute.moderator, mute.reason = moderator, reason
    sanctions.impose(mute)
    Appeal.objects.create(sanction=mute, author=rude.target, text="Демо: я погорячился, простите.")
    slow = _report(1, Offence.STALLING, "Демо: долго думает.")
    reports.decide(slow, moderator, Verdict.DISMISSED, "Демо: все ходы сделаны вовремя.")
    _report(2, Offence.CHEATING, "Демо: ему слишком везёт.", "Я просто знаю, какая карта придёт.")


def _report(number: int, offence: Offence, comment: str, said: str = "") -> Report:
    ranked = Table.objects.filter(seats__user__is_demo=True, kind=Kind.RANKED).distinct()
    table = ranked.order_by("-pk")[number]
    seated = [seat.user for seat in table.seats.all() if seat.user]
    target = next(user for user in seated if not user.is_muted)
    reporter = next(user for user in seated if user != target)
    if said:
        chat.say(table.code, Caller(target), None, said)
    report = Report(reporter=reporter, target=target, table=table, offence=offence, comment=comment)
    reports.file(report)
    return report


@transaction.atomic
def announce_tournament() -> Tournament:
    """Tomorrow evening's, unless an earlier run's is still to come."""
    host, *field = map(cast.player, cast.REGULARS[:6])
    if coming := host.user.tournaments.filter(status=Status.WAITING).first():
        return coming
    evening = timezone.localtime().replace(hour=20, minute=0, second=0, microsecond=0)
    wanted = Tournament(name="Демо-вечер", game=registry.names()[0], seats=4, rounds=3)
    wanted.listed, wanted.starts_at = True, evening + timedelta(days=1)
    tournament = organising.create(host, wanted)
    for caller in field:
        entries.join(tournament.code, caller)
    return tournament


def post_announcement() -> None:
    fields = {"text_en": NEWS_EN, "ends_at": timezone.now() + timedelta(days=1)}
    Announcement.objects.update_or_create(fields, text=NEWS)
