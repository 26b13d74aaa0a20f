"""What other apps must hear of accounts."""

from django.dispatch import Signal

access_changed = Signal()
"""A `user`'s password, tokens, name or sanctions changed: check their sockets and tables."""

blocks_changed = Signal()
"""A `user` blocked or unblocked somebody, who must not be able to notice."""
