"""The page of the day, and its cards alone for a page that is already open."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from accounts.callers import visitor
from lobby import today


def page(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/today_page.html", today.context(visitor(request)))


@never_cache
def cards(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/today.html", today.context(visitor(request)))
