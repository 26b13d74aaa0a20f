from konsite.settings import *  # noqa: F403
from konsite.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.notifications.sample"]
PUSH_SERVICES = ["http://127.0.0.1:*"]
