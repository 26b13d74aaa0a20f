"""What higher apps must hear of notifications."""

from django.dispatch import Signal

inbox_changed = Signal()
"""The unread items of `user_id` changed. It is sent inside the transaction that changed them."""
