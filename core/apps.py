from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules

from core import site_time

site_time.install()


class CoreConfig(AppConfig):
    name = "core"

    def ready(self) -> None:
        autodiscover_modules("hooks")
