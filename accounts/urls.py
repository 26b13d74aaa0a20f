from django.urls import path

from accounts import views

urlpatterns = [
    path("preferences/", views.set_preference, name="preference"),
]
