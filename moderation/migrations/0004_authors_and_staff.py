from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def fill_in(apps: Any, editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(editor.connection.alias)

    # Until now only a sanction's target could appeal.
    targets = rows("moderation.Sanction").filter(pk=OuterRef("sanction")).values("target")
    rows("moderation.Appeal").filter(author=None).update(author=Subquery(targets))
    # Former moderators kept the badge and the admin's front page.
    rows("accounts.User").filter(
        is_staff=True, is_superuser=False, groups=None, user_permissions=None
    ).update(is_staff=False)


class Migration(migrations.Migration):
    dependencies = [("moderation", "0003_appeals_of_each_player")]
    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
