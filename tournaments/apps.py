from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TournamentsConfig(AppConfig):
    name = "tournaments"
    verbose_name = _("Tournaments")

    def ready(self) -> None:
        from background import periodic
        from realtime import pages
        from tournaments import live, lookup, receivers, rounds, timetable  # noqa: F401

        pages.register_topic(lookup.TOPIC, live.snapshot)
        pages.register_state(live.STATE, live.call)
        periodic.register(rounds.keep_going, 1, after_games=True)
        periodic.register(live.call_again, 5)
        periodic.register(timetable.schedule, 60)
        periodic.register(timetable.remind, 30)
