"""Words that the rules produce in English and the site translates."""

from collections.abc import Callable


def N_(message: str) -> str:  # noqa: N802 - gettext's conventional marker
    """Mark a message for the translation catalogue without translating it."""
    return message


class Refusal(Exception):  # noqa: N818 - an answer to a player, not a fault
    """Why a move, an outcome of chance, an option or a record is not accepted.

    The message is a catalogue entry with `%(name)s` placeholders for the details.
    """

    def __init__(self, message: str, /, **details: object) -> None:
        super().__init__(message)
        self.message = message
        self.details = details

    def words(self, translate: Callable[[str], str] = str) -> str:
        text = translate(self.message)
        return text % self.details if self.details else text

    def __str__(self) -> str:
        return self.words()
