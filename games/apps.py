from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        from background import periodic
        from games import (  # noqa: F401
            append_only,
            opened_files,
            receivers,
            review_progress,
        )
        from games.actions import challenges
        from games.analysis import reviews
        from games.jobs import cleanup, ended_games, slow_games
        from notifications import bell  # noqa: F401

        post_migrate.connect(append_only.protect_after_migrating, sender=self)
        periodic.register(ended_games.count_ended_games, 5, after_games=True)
        periodic.register(slow_games.remind, 60)
        periodic.register(challenges.expire, 60)
        periodic.register(reviews.forget_files, 3600)
        periodic.register(cleanup.clean_up, 600)
        periodic.register(opened_files.forget_old, 600)
