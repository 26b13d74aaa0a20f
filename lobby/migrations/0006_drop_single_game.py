from django.db import migrations

GONE = ("game", "rating", "open_to_guests", "call_size", "call_is_ranked")


class Migration(migrations.Migration):
    dependencies = [("lobby", "0005_stored_searches")]

    operations = [migrations.RemoveField("search", name) for name in GONE]
