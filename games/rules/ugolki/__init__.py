"""Ugolki: a race of nine pieces to the opposite corner."""

from games.rules.ugolki.game import Ugolki

GAME = Ugolki()
