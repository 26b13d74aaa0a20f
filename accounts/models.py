"""People: registered players, guests, their tokens and whom they block."""

import hashlib
import re
import secrets
from collections.abc import Iterable
from datetime import datetime
from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth.models import AbstractBaseUser, PermissionsMixin, UserManager
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.faces import NOBODY, Avatar, given_face
from accounts.lookalikes import fold
from core.prepared import Prepared

GIVEN_NICKNAME = re.compile(r"(?:Guest|Гость) (\d{4})")
"""As it is stored, in the language of the guest's first visit. Nobody may choose one like it."""


class Pace(models.TextChoices):
    """How quickly bots move, from the slowest."""

    SLOW = "slow", _("Unhurried")
    NORMAL = "normal", _("Normal")
    FAST = "fast", _("Brisk")
    INSTANT = "instant", _("No pauses")


class Theme(models.TextChoices):
    AUTO = "auto", _("As on the device")
    LIGHT = "light", _("Light")
    DARK = "dark", _("Dark")


class Felt(models.TextChoices):
    GREEN = "green", pgettext_lazy("felt", "Green")
    SEA = "sea", pgettext_lazy("felt", "Sea")
    WINE = "wine", pgettext_lazy("felt", "Wine")
    SLATE = "slate", pgettext_lazy("felt", "Slate")
    WALNUT = "walnut", pgettext_lazy("felt", "Walnut")
    PLUM = "plum", pgettext_lazy("felt", "Plum")
    MALACHITE = "malachite", pgettext_lazy("felt", "Malachite")
    MIDNIGHT = "midnight", pgettext_lazy("felt", "Midnight")


class CardBack(models.TextChoices):
    LATTICE = "lattice", pgettext_lazy("card back", "Lattice")
    GZHEL = "gzhel", pgettext_lazy("card back", "Gzhel")
    KHOKHLOMA = "khokhloma", pgettext_lazy("card back", "Khokhloma")
    NIGHT = "night", pgettext_lazy("card back", "Night")
    RUSHNIK = "rushnik", pgettext_lazy("card back", "Embroidery")
    GORODETS = "gorodets", pgettext_lazy("card back", "Gorodets")
    ACES = "aces", pgettext_lazy("card back", "Gold")
    FIREBIRD = "firebird", pgettext_lazy("card back", "Firebird")


class Deck(models.TextChoices):
    USUAL = "usual", pgettext_lazy("deck", "Usual")
    LARGE = "large", pgettext_lazy("deck", "Large print")


class Hand(models.TextChoices):
    """Whose thumb the controls of a game for one lie under."""

    RIGHT = "right", pgettext_lazy("hand", "Right")
    LEFT = "left", pgettext_lazy("hand", "Left")


class People(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()

    def create_guest(self, **fields: Any) -> "User":
        nickname = gettext("Guest %(number)s") % {"number": 1000 + secrets.randbelow(9000)}
        return self.create_user(placeholder_name(), is_guest=True, nickname=nickname, **fields)

    def registered(self) -> models.QuerySet["User"]:
        return self.filter(is_guest=False, is_active=True)

    def named(self, name: str) -> models.QuerySet["User"]:
        """Whoever has this name, or one that looks like it."""
        return self.filter(name_key=fold(name))

    def lock(self, pk: int) -> "User":
        """Two requests about one player take turns. On SQLite, any two transactions do."""
        return self.select_for_update(no_key=True).get(pk=pk)


def placeholder_name() -> str:
    """For a user without a name of their own. It is longer than any name may be."""
    return f"guest-{secrets.token_hex(12)}"


class User(AbstractBaseUser, PermissionsMixin):
    """A guest is a user with no way to sign in. A deleted account is an inactive, nameless one."""

    username = models.CharField(_("name"), max_length=40, unique=True)
    name_key = models.CharField(max_length=120, unique=True, editable=False)
    nickname = models.CharField(_("guest's name"), max_length=30, blank=True)
    email = models.EmailField(_("e-mail"), blank=True)
    is_guest = models.BooleanField(_("guest"), default=False)
    is_demo = models.BooleanField(_("demo player"), default=False)
    is_staff = models.BooleanField(_("may open the admin"), default=False)
    is_active = models.BooleanField(_("account exists"), default=True)
    date_joined = models.DateTimeField(_("joined"), default=timezone.now)
    # It is right to within a day, so that looking at pages seldom writes.
    last_used = models.DateTimeField(default=timezone.now, editable=False)

    avatar = models.CharField(_("avatar"), max_length=16, blank=True, choices=Avatar)
    language = models.CharField(_("language"), max_length=8, blank=True, choices=settings.LANGUAGES)
    theme = models.CharField(_("theme"), max_length=8, choices=Theme, default=Theme.AUTO)
    sound = models.BooleanField(_("sound"), default=True)
    pace = models.CharField(_("pace of bots"), max_length=8, choices=Pace, default=Pace.NORMAL)
    auto_pass = models.BooleanField(_("Pass for me"), default=False, db_default=False)
    felt = models.CharField(_("Felt"), max_length=12, choices=Felt, default=Felt.GREEN)
    back = models.CharField(
        _("Card back"), max_length=12, choices=CardBack, default=CardBack.LATTICE
    )
    deck = models.CharField(_("Card faces"), max_length=12, choices=Deck, default=Deck.USUAL)
    hand = models.CharField(_("Playing hand"), max_length=12, choices=Hand, default=Hand.RIGHT)
    time_zone = models.CharField(_("time zone"), max_length=64, blank=True)

    # What the sanctions in force add up to; the moderation app keeps these.
    banned_until = models.DateTimeField(_("banned until"), null=True, blank=True)
    muted_until = models.DateTimeField(_("muted until"), null=True, blank=True)
    barred_until = models.DateTimeField(_("out of ranked play until"), null=True, blank=True)
    must_rename = models.BooleanField(_("must change the name"), default=False)
    # Workers compare it with their sockets', in case they missed the news of a change.
    access_version = models.PositiveIntegerField(default=0, editable=False)
    has_news = models.BooleanField(default=False, editable=False)
    # The clubs app keeps it, so that the pages of those who are in none make no query.
    has_clubs = models.BooleanField(default=False, db_default=False, editable=False)

    objects: ClassVar[People] = People()
    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        indexes = [
            models.Index(fields=["id"], name="deleted_users", condition=models.Q(is_active=False))
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        self.name_key = fold(self.username)
        if "username" in (options.get("update_fields") or ()):
            options["update_fields"] = [*options["update_fields"], "name_key"]
        super().save(**options)

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.username]) if self.has_profile else ""

    @property
    def name(self) -> str:
        if not self.is_active:
            return gettext("Deleted player")
        if self.must_rename:
            return gettext("Player %(number)s") % {"number": self.pk}
        if not self.is_guest:
            return self.username
        given = GIVEN_NICKNAME.fullmatch(self.nickname)
        return gettext("Guest %(number)s") % {"number": given[1]} if given else self.nickname

    @property
    def chosen_name(self) -> str:
        """The name as it is stored, even while a moderator has it hidden."""
        return self.nickname if self.is_guest else self.username

    def rename(self, name: str) -> None:
        field = "nickname" if self.is_guest else "username"
        setattr(self, field, name)
        self.save(update_fields=[field])

    @property
    def face(self) -> str:
        return (self.avatar or given_face(self.pk or 0)) if self.is_active else NOBODY

    @property
    def has_profile(self) -> bool:
        return self.is_active and not self.is_guest and not self.must_rename

    @property
    def is_banned(self) -> bool:
        return _in_force(self.banned_until)

    @property
    def is_muted(self) -> bool:
        return _in_force(self.muted_until)

    @property
    def is_barred(self) -> bool:
        return _in_force(self.barred_until)


def _in_force(until: datetime | None) -> bool:
    return until is not None and until > timezone.now()


class Token(models.Model):
    """An API token. Only its hash is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    label = models.CharField(_("what it is for"), max_length=40)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.label

    @classmethod
    def issue(cls, user: User, label: str = "") -> str:
        secret = f"kon_{secrets.token_urlsafe(32)}"
        cls.objects.create(user=user, label=label, digest=cls.digest_of(secret))
        return secret

    @staticmethod
    def digest_of(secret: str) -> str:
        return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Block(models.Model):
    blocker = models.ForeignKey(User, models.CASCADE, related_name="blocks")
    blocked = models.ForeignKey(User, models.CASCADE, related_name="blocked_by")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["blocker", "blocked"], name="one_block")]

    def __str__(self) -> str:
        return f"{self.blocker} ∅ {self.blocked}"


@Prepared
def _users(ids: Any) -> models.QuerySet[User]:
    return User.objects.filter(pk__in=ids)


def users_by_id(ids: Iterable[int]) -> dict[int, User]:
    wanted = list(ids)
    return {user.pk: user for user in _users(wanted)} if wanted else {}
