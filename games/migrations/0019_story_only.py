from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0018_company"),
    ]

    operations = [
        migrations.AddField(
            model_name="analysis",
            name="story_only",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
