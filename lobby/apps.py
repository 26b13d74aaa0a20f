from django.apps import AppConfig


class LobbyConfig(AppConfig):
    name = "lobby"

    def ready(self) -> None:
        from background import periodic
        from lobby import lists, own_tables, receivers, summons  # noqa: F401
        from realtime import online, pages

        for name, rows in lists.LISTS.items():
            pages.register_topic(name, rows.snapshot, lists.for_viewer)
        pages.register_topic("online", lambda key: {"count": online.online_count()})
        pages.register_state(own_tables.STATE, own_tables.version)
        periodic.register(summons.announce_arrivals, 2)
        periodic.register(summons.prune, 3600)
