from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class LadderConfig(AppConfig):
    name = "ladder"
    verbose_name = _("Ladder")

    def ready(self) -> None:
        from background import periodic
        from ladder import (
            queue,
            receivers,  # noqa: F401
            updates,
        )

        periodic.register(updates.keep_up, 5)
        queue.attach()
