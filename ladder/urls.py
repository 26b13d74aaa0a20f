from datetime import date

from django.urls import path, register_converter

from ladder.views import after_game, awards, daily, day_result, ladder, profile, rated


class DayConverter:
    regex = r"\d{4}-\d\d-\d\d"
    to_python = staticmethod(date.fromisoformat)
    to_url = staticmethod(date.isoformat)


register_converter(DayConverter, "day")

urlpatterns = [
    path("ladder/", ladder.ladder),
    path("ladder/<slug:key>/", ladder.ladder, name="ladder"),
    path("players/<str:name>/", profile.profile, name="profile"),
    path("players/<str:name>/games/", profile.history, name="history"),
    path("players/<str:name>/awards/", awards.awards, name="awards"),
    path("awards/", awards.awards, name="awards"),
    path("me/", profile.own_profile, name="me"),
    path("my-games/", profile.my_history, name="my-history"),
    path("t/<str:code>/day/", day_result.day_result, name="day-result"),
    path("t/<str:code>/changes/", after_game.after_game, name="after-game"),
    path("rated/<slug:name>/", rated.play_rated, name="rated"),
    path("daily/<slug:name>/", daily.daily_page, name="daily"),
    path("daily/<slug:name>/<day:day>/", daily.daily_page, name="daily"),
]
