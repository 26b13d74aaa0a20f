"""What the site as a whole does by the clock."""

from background import periodic
from konsite import cache
from konsite.backups import failures

periodic.register(failures.report_unheard, 600)
periodic.register(cache.forget_expired, 60)
