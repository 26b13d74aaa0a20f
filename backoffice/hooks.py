"""The periodic jobs and the topic of the admin site."""

from background import periodic
from backoffice import announcements, days
from realtime import pages

periodic.register(days.sum_up, 600)
periodic.register(announcements.keep_up, announcements.READ_SECONDS)
pages.register_topic(announcements.TOPIC, announcements.snapshot, announcements.with_time)
