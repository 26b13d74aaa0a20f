from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("ladder", "0010_variants_without_defaults")]

    operations = [migrations.RenameModel("Book", "LadderState")]
