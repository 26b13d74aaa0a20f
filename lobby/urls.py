from django.urls import path

from lobby.views import home, search, wishes

urlpatterns = [
    path("", home.home, name="home"),
    path("open-tables/", home.open_tables, name="open-tables"),
    path("lobby/own-tables/", home.own_tables_part, name="own-tables"),
    path("lobby/call-me/", wishes.call_me, name="call-me"),
    path("lobby/spectators/", wishes.admit_spectators, name="admit-spectators"),
    path("lobby/seeks/<int:number>/join/", search.join, name="join-seek"),
    path("ranked/<slug:name>/", search.queue_page, name="queue"),
    path("queue/poll/", search.poll, name="queue-poll"),
    path("queue/leave/", search.leave, name="queue-leave"),
]
