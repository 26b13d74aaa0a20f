from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_last_used"),
    ]

    operations = [
        migrations.AlterField(
            model_name="user",
            name="back",
            field=models.CharField(
                choices=[
                    ("lattice", "Lattice"),
                    ("gzhel", "Gzhel"),
                    ("khokhloma", "Khokhloma"),
                    ("night", "Night"),
                    ("rushnik", "Embroidery"),
                    ("gorodets", "Gorodets"),
                    ("aces", "Gold"),
                    ("firebird", "Firebird"),
                ],
                default="lattice",
                max_length=12,
                verbose_name="Card back",
            ),
        ),
        migrations.AlterField(
            model_name="user",
            name="felt",
            field=models.CharField(
                choices=[
                    ("green", "Green"),
                    ("sea", "Sea"),
                    ("wine", "Wine"),
                    ("slate", "Slate"),
                    ("walnut", "Walnut"),
                    ("plum", "Plum"),
                    ("malachite", "Malachite"),
                    ("midnight", "Midnight"),
                ],
                default="green",
                max_length=12,
                verbose_name="Felt",
            ),
        ),
    ]
