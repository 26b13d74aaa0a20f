from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ModerationConfig(AppConfig):
    name = "moderation"
    verbose_name = _("Moderation")

    def ready(self) -> None:
        from games import chores
        from moderation import receivers, refunds, sanctions  # noqa: F401

        chores.register(sanctions.expire, 30)
        chores.register(refunds.tell, 3)
