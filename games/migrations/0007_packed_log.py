from django.db import migrations

from games.models import PackedJSONField


class Migration(migrations.Migration):
    dependencies = [("games", "0006_tournament_kinds")]

    # The columns stay as they are, so no row is rewritten.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField("move", "delta", PackedJSONField()),
                migrations.AlterField("move", "events", PackedJSONField()),
                migrations.AlterField("round", "position", PackedJSONField()),
            ]
        )
    ]
