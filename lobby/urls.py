from django.urls import path

from lobby.views import choices, home, search

urlpatterns = [
    path("", home.home, name="home"),
    path("lobby/own-tables/", home.own_tables_part, name="own-tables"),
    path("lobby/call-me/", choices.ask_to_be_called, name="call-me"),
    path("lobby/spectators/", choices.admit_spectators, name="admit-spectators"),
    path("lobby/seeks/<int:number>/join/", search.join, name="join-seek"),
    path("ranked/<slug:name>/", search.queue_page, name="queue"),
    path("queue/leave/", search.leave, name="queue-leave"),
]
