"""What every process of the site sets up for its database and its queue."""

from django.conf import settings
from django.db.backends.signals import connection_created

from background import periodic, runner
from background.database import limit_idle_transactions
from core import site_time, work

connection_created.connect(limit_idle_transactions)
periodic.register(work.forget_old, 60)
connection_created.connect(site_time.check_at_first)
periodic.register(site_time.check, site_time.CHECK_SECONDS)
if settings.RUN_TASKS:
    runner.attach()
