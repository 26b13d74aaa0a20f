from django.apps import AppConfig
from django.conf import settings
from django.db.backends.signals import connection_created

from background.database import limit_idle_transactions


class SiteConfig(AppConfig):
    name = "konsite"

    def ready(self) -> None:
        from background import runner

        connection_created.connect(limit_idle_transactions)
        if settings.RUN_TASKS:
            runner.attach()
