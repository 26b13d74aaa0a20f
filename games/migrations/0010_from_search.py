from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_played_seconds"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="from_search",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
