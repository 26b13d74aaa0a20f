from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ModerationConfig(AppConfig):
    name = "moderation"
    verbose_name = _("Moderation")

    def ready(self) -> None:
        from background import periodic
        from moderation import receivers, refunds, sanctions  # noqa: F401

        periodic.register(sanctions.expire, 30)
        periodic.register(refunds.tell, 3)
