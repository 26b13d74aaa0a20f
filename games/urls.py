from django.urls import path

from games.views import home, new_table, rules, table

urlpatterns = [
    path("", home.home, name="home"),
    path("open-tables/", home.open_tables, name="open-tables"),
    path("play/<slug:name>/", new_table.play_now, name="play-now"),
    path("new/<slug:name>/", new_table.new_table, name="new-table"),
    path("rules/", rules.rules, {"name": "kon"}),
    path("rules/<slug:name>/", rules.rules, name="rules"),
    path("rules/kon/sheet/", rules.sheet, name="rules-sheet"),
    path("t/<str:code>/", table.table_page, name="table"),
    path("t/<str:code>/join/", table.join, name="join"),
]
