from typing import Any

from django.core.management.commands import flush

from games import append_only


class Command(flush.Command):
    """Django's own, which the logs' triggers would refuse."""

    def handle(self, *args: Any, **options: Any) -> None:
        with append_only.unprotected(options["database"]):
            super().handle(**options)
