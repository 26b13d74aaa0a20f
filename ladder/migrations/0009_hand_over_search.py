"""The search's models go to the lobby, which takes over their tables."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("ladder", "0008_waits")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.DeleteModel("Ticket"), migrations.DeleteModel("Wait")]
        )
    ]
