from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        from games import chores, counting, housekeeping, receivers  # noqa: F401

        chores.register(counting.count_ended_games, 5, after_games=True)
        chores.register(housekeeping.clean_up, 600)
