from django.apps import AppConfig


class BackofficeConfig(AppConfig):
    name = "backoffice"

    def ready(self) -> None:
        from background import periodic
        from backoffice import announcements, days

        periodic.register(days.sum_up, 600)
        announcements.attach()
