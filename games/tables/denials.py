"""Why something may not be done, kept as a value so that asking costs no translation."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext

from core.problems import Problem


class Denial(NamedTuple):
    code: str
    message: str
    details: Mapping[str, object] = {}


def refuse(denial: Denial | None) -> None:
    if denial:
        raise Problem(denial.code, gettext(denial.message) % denial.details)
