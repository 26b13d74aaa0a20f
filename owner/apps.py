from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class OwnerConfig(AppConfig):
    name = "owner"
    verbose_name = _("Site")

    def ready(self) -> None:
        from background import periodic
        from owner import days, notices

        periodic.register(days.sum_up, 600)
        notices.attach()
