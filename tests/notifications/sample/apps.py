from django.apps import AppConfig


class Sample(AppConfig):
    name = "tests.notifications.sample"

    def ready(self):
        from accounts.models import User
        from notifications.inbox import notify, withdraw
        from notifications.kinds import register
        from realtime import online, pages
        from tests.notifications.sample.kinds import INVITED, MOVE

        def invite(caller, frame):
            reader = User.objects.get(username=frame["name"])
            notify(reader, INVITED, "/fair-play/", frame["key"], sender=caller.user)

        # A killed worker is missed sooner, so that no test waits long for it.
        online.REPORT_SECONDS, online.MISSING_SECONDS = 3, 2
        register(INVITED, MOVE)
        pages.register_topic("crowd", lambda _key: {"online": online.online_count()})
        pages.register_handler("invite", invite, name=str, key=str)
        pages.register_handler("withdraw", lambda me, frame: withdraw(me.user, frame["key"]))
        online.presence_changed.connect(lambda **_signal: pages.topic_changed("crowd"), weak=False)
