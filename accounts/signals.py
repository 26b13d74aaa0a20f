"""What other apps must hear of accounts."""

from django.dispatch import Signal

access_changed = Signal()
"""A `user`'s password, tokens, name or sanctions changed: check their sockets and tables."""

blocks_changed = Signal()
"""A `user` blocked or unblocked somebody, who must not be able to notice."""

guest_absorbed = Signal()
"""A `guest` became a registered `user`, who takes over what the guest had. `is_new` tells
an account that was just created from an old one that was signed in to."""

account_erased = Signal()
"""A `user` deleted their account: erase what names them."""

data_requested = Signal()
"""A `user` asks for their data. Each receiver returns a dictionary of sections."""
