from django.urls import path

from coach.views import lesson, puzzles

urlpatterns = [
    path("learn/", lesson.lesson, name="lesson"),
    path("learn/done/", lesson.done, name="lesson-done"),
    path("learn/first-game/", lesson.first_game, name="first-game"),
    path("puzzles/", puzzles.next_puzzle, name="puzzles"),
    path("puzzles/<slug:code>/", puzzles.puzzle_page, name="puzzle"),
    path("puzzles/<slug:code>/answer/", puzzles.answer, name="puzzle-answer"),
]
