import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0018_company"),
    ]

    operations = [
        migrations.AlterField(
            model_name="analysis",
            name="table",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="analyses",
                to="games.table",
            ),
        ),
    ]
