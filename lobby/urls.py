from django.urls import path

from lobby.views import choices, home, search, today

urlpatterns = [
    path("", home.home, name="home"),
    path("lobby/own-tables/", home.own_tables_part, name="own-tables"),
    path("lobby/today/", today.cards, name="today-cards"),
    path("today/", today.page, name="today"),
    path("lobby/call-me/", choices.ask_to_be_called, name="call-me"),
    path("lobby/came/<slug:name>/<str:key>/", search.came, name="came"),
    path("lobby/gathering/", choices.ask_for_reminder, name="gathering-reminder"),
    path("lobby/spectators/", choices.admit_spectators, name="admit-spectators"),
    path("search/", search.search_page, name="search"),
    path("search/stop/", search.stop, name="stop-search"),
    path("search/<int:number>/join/", search.join, name="join-search"),
    # The documented addresses, which stored notifications lead to as well.
    path("ranked/<slug:name>/", search.search_page),
    path("queue/leave/", search.stop),
]
