from django.apps import AppConfig
from django.db.backends.signals import connection_created

from background.database import limit_idle_transactions


class SiteConfig(AppConfig):
    name = "konsite"

    def ready(self) -> None:
        connection_created.connect(limit_idle_transactions)
