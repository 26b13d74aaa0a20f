from typing import Any

from django.db import migrations

from games.append_only import refuse_updates

RIGHTS = {
    "accounts.user": ["view"],
    "games.table": ["view"],
    "games.move": ["view"],
    "games.chatline": ["view"],
    "ladder.rating": ["view"],
    "moderation.report": ["view", "change"],
    "moderation.sanction": ["view", "add", "reverse"],
    "moderation.appeal": ["view"],
    "moderation.action": ["view"],
    "moderation.encounter": ["view"],
}


def create_group(apps: Any, editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(editor.connection.alias)

    group, _new = rows("auth.Group").get_or_create(name="Moderators")
    # Django creates permissions only after all migrations, so these are made here.
    for label, verbs in RIGHTS.items():
        app, model = label.split(".")
        kind, _new = rows("contenttypes.ContentType").get_or_create(app_label=app, model=model)
        for verb in verbs:
            right, _new = rows("auth.Permission").get_or_create(
                content_type=kind,
                codename=f"{verb}_{model}",
                defaults={"name": f"Can {verb} {model}"},
            )
            group.permissions.add(right)


class Migration(migrations.Migration):
    dependencies = [
        ("moderation", "0001_initial"),
        ("ladder", "0001_initial"),
        ("auth", "0012_alter_user_first_name_max_length"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]
    operations = [
        migrations.RunPython(create_group, migrations.RunPython.noop),
        refuse_updates("moderation_action"),
    ]
