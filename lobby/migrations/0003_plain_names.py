from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("lobby", "0002_take_over_search")]

    operations = [
        migrations.AlterModelTable("search", None),
        migrations.AlterModelTable("endedsearch", None),
        migrations.RemoveConstraint("summons", "one_summons"),
        migrations.RenameModel("Summons", "CallRequest"),
        migrations.AlterField(
            "callrequest",
            "user",
            models.ForeignKey(
                settings.AUTH_USER_MODEL,
                models.CASCADE,
                related_name="call_requests",
                db_index=False,
            ),
        ),
        migrations.AddConstraint(
            "callrequest", models.UniqueConstraint(fields=("user", "game"), name="one_call_request")
        ),
        migrations.RenameModel("OpenDoor", "SpectatorConsent"),
        migrations.AlterField(
            "spectatorconsent",
            "user",
            models.OneToOneField(
                settings.AUTH_USER_MODEL,
                models.CASCADE,
                primary_key=True,
                related_name="spectator_consent",
                serialize=False,
            ),
        ),
    ]
