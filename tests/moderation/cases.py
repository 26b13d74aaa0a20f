from datetime import timedelta

from django.utils import timezone

from moderation import sanctions
from moderation.models import Appeal, Sanction


def impose(moderator, measure, target=None, hours=24, **objects):
    until = timezone.now() + timedelta(hours=hours)
    user = target and target.user
    return sanctions.impose(
        Sanction(
            measure=measure,
            moderator=moderator.user,
            target=user,
            reason="Причина",
            until=until,
            **objects,
        )
    )


def take_measure(desk, measure, reason="Причина", hours=0, **objects):
    """Send the admin's form, and return what it refused with."""
    named = {name: row.pk for name, row in objects.items()}
    form = {"measure": measure, "reason": reason, "hours": hours, **named}
    page = desk.post("/admin/moderation/sanction/add/", form)
    return [] if page.status_code == 302 else list(page.context["adminform"].form.errors.values())


def page_of(row):
    return f"/admin/{row._meta.app_label}/{row._meta.model_name}/{row.pk}/change/"


def listed(desk, path, **query):
    return list(desk.get(f"/admin/{path}/", query).context["cl"].result_list)


def appeal_against(sanction):
    return Appeal.objects.create(sanction=sanction, author=sanction.target, text="Нет")
