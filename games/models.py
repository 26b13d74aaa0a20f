"""Tables, seats, and the append-only log of rounds and moves."""

import secrets
import string
from collections.abc import Iterable
from datetime import date, timedelta
from functools import cached_property
from typing import Any, NoReturn

from django.db import models, transaction
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Pace, User
from games.engine import packing, registry
from games.engine.clock import RECONNECTION_SECONDS, TimeControl
from games.engine.game import Game, Notation

CODE_LENGTH = 12
ABSENT_AFTER = timedelta(seconds=25)
PRESENCE = {"seen_at", "dropped"}


def new_code() -> str:
    """71 random bits, in characters that messengers keep inside a link."""
    alphabet = string.ascii_letters + string.digits
    return "".join(secrets.choice(alphabet) for _letter in range(CODE_LENGTH))


def table_path(code: str) -> str:
    return f"/t/{code}/"


def new_seed() -> str:
    return secrets.token_hex(32)


class Status(models.TextChoices):
    WAITING = "waiting", _("Waiting for players")
    PLAYING = "playing", _("In progress")
    FINISHED = "finished", _("Finished")
    ABORTED = "aborted", _("Aborted")


OPEN = (Status.WAITING, Status.PLAYING)


class Kind(models.TextChoices):
    CASUAL = "casual", _("Friendly")
    RANKED = "ranked", _("Ranked against people")
    RATED = "rated", _("Rated against the computer")
    DAILY = "daily", _("Game of the day")
    PRACTICE = "practice", _("Practice")
    DEVICE = "device", _("On the device")
    TOURNAMENT = "swiss", _("Tournament")
    RANKED_TOURNAMENT = "swiss_r", _("Ranked tournament")


class TableRows(models.QuerySet["Table"]):
    def update(self, **values: Any) -> int:
        """With no values, it only raises the revision."""
        return super().update(**values, revision=models.F("revision") + 1)


class Table(models.Model):
    code = models.CharField(_("code"), max_length=CODE_LENGTH, unique=True, default=new_code)
    game = models.CharField(_("game"), max_length=16)
    rules = models.PositiveSmallIntegerField(default=1)
    options = models.JSONField(_("options"), default=dict)
    seat_count = models.PositiveSmallIntegerField(_("seats"))
    kind = models.CharField(_("kind"), max_length=8, choices=Kind, default=Kind.CASUAL)
    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.WAITING)
    listed = models.BooleanField(default=False)
    # The table was listed when it was made, so anybody may read its chat.
    public_chat = models.BooleanField(default=False, db_default=False)
    # No free seat goes to a player without an invitation.
    invited_only = models.BooleanField(default=False)
    one_device = models.BooleanField(default=False)
    # The search brought its people together, so they are strangers even if it is unranked.
    from_search = models.BooleanField(default=False, db_default=False)
    # The code of the club whose members alone may see it; see `games.tables.privacy`.
    club = models.CharField(max_length=CODE_LENGTH, null=True)  # noqa: DJ001 - for the index
    creator = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="previous")
    draws_before = models.PositiveIntegerField(default=0)
    day = models.DateField(null=True)

    turn_seconds = models.PositiveIntegerField(null=True)
    bank_seconds = models.PositiveIntegerField(null=True)
    increment_seconds = models.PositiveIntegerField(default=0)
    turn_days = models.PositiveSmallIntegerField(null=True)

    seed = models.CharField(max_length=64, default=new_seed)
    repeated_deal = models.TextField(blank=True)
    # The finished game whose rounds' deals this one repeats.
    same_cards = models.ForeignKey(
        "self", models.PROTECT, to_field="code", null=True, related_name="+", db_index=False
    )
    # The time that a device has counted. Null while the server's time is the game's.
    played_seconds = models.PositiveIntegerField(null=True)

    seq = models.PositiveIntegerField(default=0)
    # It grows with every change of the table or its seats, except their `PRESENCE`, so that a
    # worker can tell whether the rows that it remembers are the latest.
    revision = models.PositiveIntegerField(default=0)
    started_seq = models.PositiveIntegerField(default=0)
    # The head of the log, kept so that a move costs the same however long the game is.
    # `history.position_at` rebuilds it, and does so by itself when this is null.
    position = models.JSONField(null=True)
    round = models.IntegerField(default=-1)
    # By seat, how many moves could be taken back.
    moves_in_force = models.JSONField(null=True)
    # Those of this position, oldest first. A declined one stays, so that it is not repeated.
    offers = models.JSONField(null=True)
    rushed = models.BooleanField(default=False)
    paused = models.BooleanField(default=False)
    turn_started = models.DateTimeField(null=True)
    # The site's total downtime as of `turn_started`; see `games.tables.outages`.
    downtime_seen = models.FloatField(default=0)
    wake_at = models.DateTimeField(null=True)
    # Until then one worker thinks of the bot's move, or the deal, that is due.
    lease_until = models.DateTimeField(null=True)

    created_at = models.DateTimeField(_("created"), default=timezone.now)
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(_("ended"), null=True)
    # A game that a moderator aborted may be resumed until then, so its log stays closed.
    sealed_until = models.DateTimeField(null=True)
    # Cleared when the game ends, and set once every listener of `game_ended` has counted it.
    counted = models.BooleanField(default=True)

    objects = TableRows.as_manager()

    class Meta:
        verbose_name = _("table")
        verbose_name_plural = _("tables")
        indexes = [
            models.Index(
                fields=["wake_at"], name="tables_due", condition=models.Q(wake_at__isnull=False)
            ),
            models.Index(fields=["status", "listed"], name="tables_by_status"),
            models.Index(
                fields=["club", "status", "ended_at"],
                name="tables_by_club",
                condition=models.Q(club__isnull=False),
            ),
            models.Index(
                fields=["ended_at"], name="tables_uncounted", condition=models.Q(counted=False)
            ),
            models.Index(
                fields=["same_cards"],
                name="tables_by_cards",
                condition=models.Q(same_cards__isnull=False),
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["game", "day", "creator"],
                condition=models.Q(kind="daily"),
                name="one_daily_attempt",
            )
        ]

    def __str__(self) -> str:
        return f"{self.title} {self.code}"

    def save(self, **options: Any) -> None:
        is_new = self._state.adding
        super().save(**options)
        if not is_new:
            Table.objects.filter(pk=self.pk).update()

    def get_absolute_url(self) -> str:
        return table_path(self.code)

    @property
    def engine(self) -> Game[Any]:
        return registry.find(self.game, self.rules)

    @property
    def notation(self) -> Notation | None:
        notation = self.engine.notation
        return notation if notation and notation.covers(self.options) else None

    @property
    def title(self) -> str:
        return gettext(registry.find(self.game).title)

    @property
    def kind_name(self) -> str:
        """Django's `get_kind_display` translates every choice in order to show one."""
        return str(Kind(self.kind).label)

    @cached_property
    def seat_list(self) -> list["Seat"]:
        """With their users, for showing. `rows.with_seats` reads those of many tables at once."""
        return list(self.seats.select_related("user"))

    @property
    def is_open(self) -> bool:
        return self.status in OPEN

    @property
    def is_held(self) -> bool:
        """A device deals and moves the bots, and the server only checks what it sends."""
        return self.kind == Kind.DEVICE and self.played_seconds is not None

    @property
    def has_curtain(self) -> bool:
        """People share one device, and each has something to hide."""
        return self.one_device and self.kind == Kind.DEVICE

    @property
    def time_control(self) -> TimeControl:
        return TimeControl(
            self.turn_seconds, self.bank_seconds, self.increment_seconds, self.turn_days
        )

    @property
    def is_sealed(self) -> bool:
        return self.sealed_until is not None and self.sealed_until > timezone.now()

    @property
    def is_todays(self) -> bool:
        """A game of the day whose day is not over, so that it could spoil others' attempts."""
        return self.day is not None and self.day >= site_date()


def site_date() -> date:
    return timezone.localdate(timezone=timezone.get_default_timezone())


class SeatRows(models.QuerySet["Seat"]):
    def update(self, **values: Any) -> int:
        if values.keys() <= PRESENCE:
            return super().update(**values)
        with transaction.atomic():
            Table.objects.filter(seats__in=self).update()
            return super().update(**values)


class Seat(models.Model):
    """Taken by a user or a bot. On one device, the other people's seats have neither."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats", db_index=False)
    index = models.PositiveSmallIntegerField(_("seat"))
    user = models.ForeignKey(
        User, models.PROTECT, null=True, related_name="seats", verbose_name=_("player")
    )
    bot = models.CharField(_("bot"), max_length=16, blank=True)
    # What the person is called at one device.
    nickname = models.CharField(max_length=30, blank=True, default="", db_default="")
    pace = models.CharField(max_length=8, choices=Pace, default=Pace.NORMAL)
    entropy = models.CharField(max_length=64, blank=True)
    by_token = models.BooleanField(default=False)

    seen_at = models.DateTimeField(null=True)
    # The player's socket has closed or fallen silent since they were last seen.
    dropped = models.BooleanField(default=False)
    # The others have been told that they need not wait for this player any longer.
    missing = models.BooleanField(default=False)
    # In person, rather than through a stand-in or a move that the table made.
    has_moved = models.BooleanField(default=False)
    # The player left once they were out of the game, and keeps their place.
    departed = models.BooleanField(default=False)
    stand_in = models.BooleanField(default=False)
    misses = models.PositiveSmallIntegerField(default=0)
    ready_after = models.IntegerField(default=-1)
    bank = models.FloatField(null=True)
    extra_seconds = models.PositiveSmallIntegerField(null=True)
    spare_seconds = models.PositiveSmallIntegerField(default=RECONNECTION_SECONDS)

    # As the game began, on the ladder that it counts for or else the game's own.
    rating = models.IntegerField(null=True)
    provisional = models.BooleanField(default=False)
    wins_before = models.PositiveIntegerField(default=0)
    place = models.PositiveSmallIntegerField(_("place"), null=True)

    objects = SeatRows.as_manager()

    class Meta:
        ordering = ["index"]
        verbose_name = _("seat")
        verbose_name_plural = _("seats at the table")
        constraints = [
            models.UniqueConstraint(fields=["table", "index"], name="one_sitter_a_seat"),
            models.UniqueConstraint(fields=["table", "user"], name="one_seat_a_user"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        if self.user:
            return self.user.name
        if self.bot:
            return bot_name(self.table.engine, self.bot)
        return self.name_among(self.table.seats.all())

    def number_among(self, seats: Iterable["Seat"]) -> int:
        """It counts from the device's owner, so that a rematch changes nobody's number."""
        owner = next((seat.index for seat in seats if seat.user_id), 0)
        return (self.index - owner) % self.table.seat_count + 1

    def name_among(self, seats: Iterable["Seat"]) -> str:
        return self.nickname or gettext("Player %(number)s") % {"number": self.number_among(seats)}


class Occasion(models.TextChoices):
    CHALLENGE = "challenge"
    REMATCH = "rematch"
    # The table filled while this player was away, so it asks them again.
    RECALL = "recall"


class Answer(models.TextChoices):
    OPEN = "open"
    ACCEPTED = "accepted"
    DECLINED = "declined"
    EXPIRED = "expired"
    WITHDRAWN = "withdrawn"


class Invitation(models.Model):
    """While it is open, one of a waiting table's free seats is kept for its user."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="invitations", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="invitations")
    sender = models.ForeignKey(User, models.CASCADE, related_name="invitations_sent")
    occasion = models.CharField(max_length=9, choices=Occasion)
    answer = models.CharField(max_length=9, choices=Answer, default=Answer.OPEN)
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()
    # A recalled player's browser has given its share of the deal, and will look for it.
    entropy = models.CharField(max_length=64, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "user"], name="one_invitation")]
        indexes = [
            models.Index(
                fields=["expires_at"], name="open_invitations", condition=models.Q(answer="open")
            )
        ]

    def __str__(self) -> str:
        return f"{self.user_id} to table {self.table_id}"


LEVEL_NAMES = {
    "easy": _("Novice"),
    "medium": _("Amateur"),
    "hard": _("Master"),
    "expert": _("Expert"),
}


def bot_name(game: Game[Any], bot: str) -> str:
    level, plus, share = bot.partition("+")
    name = LEVEL_NAMES.get(level) or gettext(game.styles.get(level, level))
    return f"{name} {plus}{share}".strip()


class PackedJSONField(models.JSONField):
    """A list or an object that is stored packed. Rows that were stored plain read the same."""

    def get_db_prep_save(self, value: Any, connection: Any) -> Any:
        return super().get_db_prep_save(packing.stored(value), connection)

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        stored = super().from_db_value(value, expression, connection)
        return packing.unpack(stored) if isinstance(stored, str) else stored


def _refuse_change(*args: object, **kwargs: object) -> NoReturn:
    raise TypeError("The log is append-only.")


class AppendOnlyRows(models.QuerySet[Any]):
    update = delete = _refuse_change


class AppendOnly(models.Model):
    """Rows that are never changed. Database triggers refuse updates and deletions too."""

    objects = AppendOnlyRows.as_manager()

    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        if not self._state.adding:
            _refuse_change()
        super().save(**options)

    delete = _refuse_change


class Round(AppendOnly):
    """A checkpoint: the whole position as a round begins, after `length` entries."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="rounds", db_index=False)
    number = models.PositiveIntegerField()
    length = models.PositiveIntegerField()
    position = PackedJSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "length"], name="one_checkpoint")]

    def __str__(self) -> str:
        return f"{self.table_id}, round {self.number}"


class Actor(models.TextChoices):
    PERSON = "person", _("Player")
    BOT = "bot", _("Bot")
    STAND_IN = "stand-in", _("Stand-in")
    CLOCK = "clock", _("Clock")
    # A forced or routine move, made for a person at no penalty.
    AUTO = "auto", _("Automatic")
    HOUSE = "house", _("Site")


class Move(AppendOnly):
    """One entry of the game record: a move, an outcome of chance, or an act of the table."""

    table = models.ForeignKey(
        Table, models.PROTECT, related_name="moves", db_index=False, verbose_name=_("table")
    )
    index = models.PositiveIntegerField(_("number"))
    seq = models.PositiveIntegerField()
    actor = models.CharField(_("made by"), max_length=8, choices=Actor)
    entry = models.JSONField(_("log entry"))
    events = PackedJSONField()
    delta = PackedJSONField()
    created_at = models.DateTimeField(_("time"), default=timezone.now)

    class Meta:
        verbose_name = _("move")
        verbose_name_plural = _("moves")
        constraints = [models.UniqueConstraint(fields=["table", "index"], name="one_entry_a_place")]

    def __str__(self) -> str:
        return f"{self.table_id}: {self.index}"


class ChatLine(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="chat", verbose_name=_("table"))
    user = models.ForeignKey(User, models.PROTECT, related_name="chat", verbose_name=_("player"))
    by_spectator = models.BooleanField(_("by a spectator"), default=False)
    phrase = models.CharField(_("quick phrase"), max_length=16, blank=True)
    text = models.CharField(_("text"), max_length=200, blank=True)
    hidden = models.BooleanField(_("hidden"), default=False)
    # Who was there without a seat of their own, unless the chat is public.
    witnesses = models.ManyToManyField(User, related_name="witnessed_chat", editable=False)
    created_at = models.DateTimeField(_("time"), default=timezone.now)

    class Meta:
        verbose_name = _("chat message")
        verbose_name_plural = _("chat messages")

    def __str__(self) -> str:
        return self.text or self.phrase


class DailyDeal(models.Model):
    game = models.CharField(max_length=16)
    day = models.DateField()
    seed = models.CharField(max_length=64, default=new_seed)
    score_to_beat = models.IntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "day"], name="one_deal_a_day")]

    def __str__(self) -> str:
        return f"{self.game} {self.day}"


class Analysis(models.Model):
    """A game as its judge sees it, for all seats. `games.analysis.reviews` fills it in."""

    # A table's code, with an ending for its glance, or the digest of a game from a file.
    key = models.CharField(max_length=64, unique=True)
    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="analyses")
    # A file's game, without its names, until it is judged.
    record = models.JSONField(null=True)
    judge = models.JSONField(null=True)
    marks = models.JSONField(default=list)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField()
    ready = models.BooleanField(default=False)
    failed = models.BooleanField(default=False)
    advanced_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(fields=["advanced_at"], name="unready", condition=models.Q(ready=False))
        ]

    def __str__(self) -> str:
        return f"Analysis of {self.key}"


class Accuracy(models.Model):
    """A person's accuracy in a reviewed game, kept apart so that a profile reads no analysis."""

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="accuracy")
    percent = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"{self.percent}% at seat {self.seat_id}"


class Review(models.Model):
    """A seat's review as the first release stored it. The site only reads these."""

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="review")
    rounds = models.JSONField(default=list)
    round_count = models.PositiveIntegerField()
    result = models.JSONField(null=True)

    def __str__(self) -> str:
        return f"Review of seat {self.seat_id}"


class OpenedFile(models.Model):
    """A visitor's collection of games; see `games.opened_files`. Backups leave it out."""

    key = models.CharField(max_length=32, unique=True)
    size = models.BigIntegerField()
    opened_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.key


class OpenedPiece(models.Model):
    file = models.ForeignKey(OpenedFile, models.CASCADE, related_name="pieces")
    deflated = models.BinaryField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Piece {self.pk}"


class Pulse(models.Model):
    """When any worker was last alive. There is one row."""

    at = models.DateTimeField()
    downtime = models.FloatField(default=0)
    outage_ended_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return str(self.at)
