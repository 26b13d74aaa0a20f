"""How a lower app asks the apps above it, which it may not import.

A signal only tells of what has happened. Whatever answers, refuses or must come in its turn is a
hook. An app registers its hooks, receivers, topics and periodic jobs in its own `hooks.py`, which
is found by that name when the site starts.
"""

from collections.abc import Callable
from typing import Generic, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


class Hook(Generic[Arguments, Answer]):
    def __init__(self) -> None:
        self._functions: list[tuple[int, Callable[Arguments, Answer]]] = []

    def register(
        self, order: int = 0
    ) -> Callable[[Callable[Arguments, Answer]], Callable[Arguments, Answer]]:
        """A decorator. A lower `order` runs earlier, and equals must not depend on each other."""

        def add(function: Callable[Arguments, Answer]) -> Callable[Arguments, Answer]:
            self._functions.append((order, function))
            self._functions.sort(key=lambda entry: (entry[0], entry[1].__module__))
            return function

        return add

    def run(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> list[Answer]:
        """Everybody's answers. One that raises stops the rest."""
        return [function(*args, **kwargs) for _order, function in self._functions]


SLOTS: dict[str, set[tuple[int, str]]] = {}


def fill_slot(name: str, template: str, order: int = 0) -> None:
    """Show a template where a lower app's page has `{% slot name %}`."""
    SLOTS.setdefault(name, set()).add((order, template))
