from django.db import migrations

from games.append_only import refuse_updates


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]
    operations = [refuse_updates("games_move", "games_round")]
