"""None of these rows names a player."""

from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

LONGEST_TEXT = 200


class Day(models.Model):
    """One day's totals, which are kept for good. Each JSON field maps a key to a count."""

    date = models.DateField(unique=True)
    newcomers = models.PositiveIntegerField(default=0)
    # The others who played, by the days since they last did. A player is in a longer period
    # once: on the day whose gap reaches back beyond its start.
    returns = models.JSONField(default=dict)
    # Those of them for whom this was the second day of play.
    first_returns = models.JSONField(default=dict)
    games = models.JSONField(default=dict)
    kinds = models.JSONField(default=dict)
    # By how a search ended, and then by its seconds.
    waits = models.JSONField(default=dict)
    # No table with a lower id begins after this day. An index on the start would slow every move.
    later_tables_from = models.BigIntegerField(default=0)

    class Meta:
        verbose_name = _("the site's figures")
        verbose_name_plural = _("the site's figures")
        default_permissions = ["view"]

    def __str__(self) -> str:
        return str(self.date)


def check_link(link: str) -> None:
    wrong = ValidationError(gettext("A link begins with https://, or with / for a page here."))
    # Browsers take a backslash for a slash, and skip white space.
    if "\\" in link or not link.isprintable() or " " in link:
        raise wrong
    if not link.startswith("/"):
        URLValidator(["http", "https"], message=wrong.message)(link)
    elif link.startswith("//") or urlsplit(link).netloc:
        raise wrong


class Announcement(models.Model):
    text = models.CharField(_("text in Russian"), max_length=LONGEST_TEXT)
    text_en = models.CharField(
        _("text in English"),
        max_length=LONGEST_TEXT,
        blank=True,
        help_text=_("Without it, everybody reads the Russian text."),
    )
    link = models.CharField(
        _("link"),
        max_length=300,
        blank=True,
        validators=[check_link],
        help_text=_("Optional. For example, /tournaments/"),
    )
    starts_at = models.DateTimeField(_("shown from"), default=timezone.now)
    ends_at = models.DateTimeField(_("shown until"))

    class Meta:
        verbose_name = _("announcement")
        verbose_name_plural = _("announcements")

    def __str__(self) -> str:
        return self.text

    def clean(self) -> None:
        if self.starts_at and self.ends_at and self.ends_at <= self.starts_at:
            raise ValidationError({"ends_at": gettext("The end must come after the start.")})


class Restart(models.Model):
    """The restart that players are warned of. There is at most one row."""

    at = models.DateTimeField()

    class Meta:
        verbose_name = _("warning of a restart")
        verbose_name_plural = _("warnings of a restart")
        default_permissions = ["add"]

    def __str__(self) -> str:
        return str(self.at)
