"""The drawn faces in `static/img/faces/`: people's avatars, and the bots' characters."""

from django.db import models
from django.utils.translation import gettext_lazy as _

NOBODY = "nobody"


class Avatar(models.TextChoices):
    FOX = "fox", _("Fox")
    BEAR = "bear", _("Bear")
    HARE = "hare", _("Hare")
    WOLF = "wolf", _("Wolf")
    CAT = "cat", _("Cat")
    OWL = "owl", _("Owl")
    HEDGEHOG = "hedgehog", _("Hedgehog")
    FROG = "frog", _("Frog princess")
    MOUSE = "mouse", _("Mouse")
    DOG = "dog", _("Dog")
    TIGER = "tiger", _("Tiger")
    KOLOBOK = "kolobok", _("Kolobok")
    MATRYOSHKA = "matryoshka", _("Matryoshka")
    HEN = "hen", _("Hen")
    PIG = "pig", _("Piglet")
    GOAT = "goat", _("Goat")


GIVEN = Avatar.values[:12]
"""Until a player chooses. The others could be taken for a jibe."""


class Robot(models.TextChoices):
    """Machines in square frames, so that nobody takes one for a person."""

    KETTLE = "kettle", _("Kettle")
    RIVET = "rivet", _("Rivet")
    RADAR = "radar", _("Radar")
    WATT = "watt", _("Watt")
    VAULT = "vault", _("Vault")
    JACKPOT = "jackpot", _("Jackpot")
    IRONY = "irony", _("Irony")
    TELLY = "telly", _("Telly")
    TICKER = "ticker", _("Ticker")
    MAGNET = "magnet", _("Magnet")
    HEXNUT = "hexnut", _("Hexnut")


def given_face(number: int) -> str:
    return GIVEN[number % len(GIVEN)]
