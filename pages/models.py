"""The pages that the site's owner writes."""

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

LONGEST_TEXT = 50_000


class Document(models.Model):
    class Name(models.TextChoices):
        TERMS = "terms", _("Terms of use")
        CONTACT = "contact", _("Contact")
        PRIVACY = "privacy", _("Privacy")

    name = models.CharField(_("page"), max_length=16, choices=Name, primary_key=True)
    text_ru = models.TextField(_("text in Russian"), max_length=LONGEST_TEXT, blank=True)
    text_en = models.TextField(_("text in English"), max_length=LONGEST_TEXT, blank=True)
    changed_at = models.DateTimeField(_("changed"), auto_now=True)

    class Meta:
        verbose_name = _("section of the site")
        verbose_name_plural = _("terms and contact")
        default_permissions = ["change"]

    def __str__(self) -> str:
        return self.get_name_display()

    def get_absolute_url(self) -> str:
        return reverse(self.name)

    @property
    def is_written(self) -> bool:
        return bool(self.text_ru or self.text_en)

    def text_for(self, language: str | None) -> tuple[str, str]:
        """The text and its language, which is the other one if the reader's is not written."""
        if self.text_en and (language == "en" or not self.text_ru):
            return self.text_en, "en"
        return self.text_ru, "ru"
