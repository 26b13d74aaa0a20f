from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class LadderConfig(AppConfig):
    name = "ladder"
    verbose_name = _("Ladder")

    def ready(self) -> None:
        from games import chores
        from ladder import keeping, receivers  # noqa: F401

        chores.register(keeping.keep_up, 5)
