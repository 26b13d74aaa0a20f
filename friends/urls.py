from django.urls import path

from friends import views

urlpatterns = [
    path("friends/", views.friends_page, name="friends"),
    path("friends/lists/", views.lists, name="friends-lists"),
    path("friends/follow/<str:name>/", views.follow, name="follow"),
    path("challenge/", views.challenge, name="challenge"),
    path("settings/challenges/", views.set_challengers, name="challengers"),
]
