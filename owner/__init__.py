"""What the site's owner sees and says: daily figures, announcements and warnings of a restart."""
