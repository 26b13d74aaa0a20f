"""Adapters for what moderation replaced."""

from moderation.models import Appeal, Sanction


class _NoAppeal(Appeal.DoesNotExist, AttributeError):  # noqa: N818 - as Django's own
    pass


def _appeal_of(sanction: Sanction) -> Appeal:
    """A sanction had one appeal, its target's."""
    found = sanction.appeals.filter(author=sanction.target).first()
    if found is None:
        raise _NoAppeal("Sanction has no appeal.")
    return found


appeal = property(_appeal_of)
