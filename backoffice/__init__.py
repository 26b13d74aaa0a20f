"""The admin site, with its daily figures, announcements and warnings of a restart."""
