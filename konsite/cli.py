"""The `kon` command, which `manage.py` also runs."""

import gc
import io
import os
import sys


def tolerate_any_console() -> None:
    """A console that lacks Cyrillic shows escapes in its place, as standard error does."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def main() -> None:
    tolerate_any_console()
    # Loading makes little garbage, and looking for it every 700 objects is a sixth of a start.
    gc.set_threshold(20_000)
    # Numpy's own threads would spin on every core after each of a worker's small products.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    command, arguments = sys.argv[1:2], sys.argv[2:]
    if command == ["referee"]:
        # Without Django, it starts quickly and touches no settings, database or secret.
        from games.engine import referee

        sys.exit(referee.main(arguments))
    if command == ["test"]:
        import pytest

        sys.exit(pytest.main(["--numprocesses=2", "--dist=loadfile", *arguments]))
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "konsite.settings")
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    try:
        import konsite.settings  # noqa: F401 - so that a bad setting is reported in one line

        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
