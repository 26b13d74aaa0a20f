"""What the site as a whole does by the clock."""

from background import periodic
from konsite.backups import failures

periodic.register(failures.report_unheard, 600)
