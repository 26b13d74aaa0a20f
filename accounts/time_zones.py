"""Time zones by their cities, in the reader's language."""

from functools import cache
from importlib import resources

from babel.dates import get_timezone_location
from django.utils.translation import get_language


def city(zone: str) -> str:
    return _city(zone, get_language() or "en")


def choices(*also: str) -> list[tuple[str, str]]:
    """One name for each place, and any older names that are asked for."""
    zones = {*_inhabited(), "UTC", *filter(None, also)}
    return sorted(((zone, city(zone)) for zone in zones), key=lambda choice: choice[::-1])


@cache
def _city(zone: str, language: str) -> str:
    return zone if zone == "UTC" else get_timezone_location(zone, language, return_city=True)


@cache
def _inhabited() -> list[str]:
    lines = resources.files("tzdata.zoneinfo").joinpath("zone.tab").read_text("utf-8").splitlines()
    return [line.split("\t")[2] for line in lines if not line.startswith("#")]
