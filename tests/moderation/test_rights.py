"""What a moderator may not judge or read, and how one is made and unmade."""

from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.auth.models import Group, Permission
from django.db import connection
from django.test import Client

from accounts.models import User
from core.problems import Problem
from games.actions import chat
from games.models import ChatLine
from moderation import reports, sanctions
from moderation.models import Action, Appeal, Report, Sanction
from tests.moderation.cases import appeal_against, impose, listed, page_of, take_measure
from tests.tables import browser_of, open_table, people, person, ranked_game, sitting

pytestmark = pytest.mark.django_db


@pytest.fixture
def root():
    return person("Корень", is_superuser=True, is_staff=True)


def test_a_moderator_cannot_change_the_result_of_their_own_game_by_any_measure(moderator, root):
    anna, boris = people(2)
    ranked_game(anna, moderator)
    open_table([boris, moderator])
    desk = browser_of(moderator)
    assert "game of your own" in str(take_measure(desk, "annul_all", target=anna.user))
    assert "game of your own" in str(take_measure(desk, "ban", target=boris.user))
    assert not Sanction.objects.exists()
    with pytest.raises(Problem, match="game of your own"):
        sanctions.reverse(impose(root, "annul_all", anna), moderator.user, "Верните")


def test_a_moderator_decides_no_report_that_they_filed_or_on_a_game_of_theirs(moderator):
    anna, boris = people(2)
    table, desk = sitting(open_table([anna, boris, moderator])).table, browser_of(moderator)
    for report in (
        Report.objects.create(reporter=moderator.user, target=anna.user),
        Report.objects.create(reporter=boris.user, target=anna.user, table=table),
    ):
        page = desk.get(page_of(report)).text
        assert ("another moderator must decide" in page, 'name="decision"' in page) == (True, False)
        desk.post(page_of(report), {"decision": "uphold", "reason": "Так"})
        assert take_measure(desk, "warn", target=anna.user, report=report)
    assert set(Report.objects.values_list("verdict", flat=True)) == {"open"}


def test_a_moderator_finds_no_trace_of_reports_against_themselves(moderator, root):
    (anna,) = people(1)
    waiting, decided = (
        Report.objects.create(reporter=anna.user, target=moderator.user, comment="Тайна")
        for _ in range(2)
    )
    reports.decide(decided, root.user, "dismissed", "Тайна")
    desk = browser_of(moderator)
    paths = [
        "/admin/",
        "/admin/moderation/report/",
        "/admin/moderation/action/",
        f"/admin/moderation/sanction/add/?report={waiting.pk}",
        *map(page_of, (waiting, moderator.user, Action.objects.get())),
    ]
    pages = " ".join(desk.get(path, follow=True).text for path in paths)
    assert [
        trace for trace in ("Тайна", "Анна", "report/1/", '"open-reports">1') if trace in pages
    ] == []
    assert "Тайна" in browser_of(root).get(page_of(waiting)).text


def test_a_moderator_who_is_playing_reads_the_spectators_on_no_page(moderator):
    anna, boris = people(2)
    table = sitting(open_table([anna, moderator])).table
    chat.say(table.code, boris, None, "у неё туз")
    form = f"/admin/moderation/sanction/add/?line={ChatLine.objects.get().pk}"
    for path in (page_of(table), "/admin/games/chatline/", form):
        assert "у неё туз" not in browser_of(moderator).get(path).text


@pytest.mark.parametrize(
    "dismiss",
    [
        lambda user, group: user.groups.remove(group),
        lambda user, group: user.groups.clear(),
        lambda user, group: group.user_set.remove(user),
        lambda user, group: group.user_set.clear(),
        lambda user, group: group.delete(),
    ],
)
def test_losing_the_group_takes_the_badge_and_the_admin(moderator, dismiss):
    desk, badge = browser_of(moderator), '<span class="tag">Модератор'
    assert badge in Client().get("/players/Дежурная/").text
    dismiss(moderator.user, Group.objects.get())
    assert badge not in Client().get("/players/Дежурная/").text
    assert desk.get("/admin/").status_code != 200


def test_granting_and_removing_rights_is_logged(moderator, root):
    (anna,), group, desk = people(1), Group.objects.get(), browser_of(root, "ru")
    for groups in ([group.pk], [group.pk], []):
        desk.post(page_of(anna.user), {"groups": groups})
        assert User.objects.get(pk=anna.user.pk).is_staff == bool(groups)
    kept = group.permissions.exclude(codename="add_sanction").values_list("pk", flat=True)
    desk.post(page_of(group), {"name": group.name, "permissions": list(kept)})
    assert not Permission.objects.filter(group=group, codename="add_sanction").exists()
    desk.post(f"/admin/auth/group/{group.pk}/delete/", {"post": "yes"})
    assert [(a.moderator, a.deed, a.target) for a in listed(desk, "moderation/action")[::-1]] == [
        (root.user, "grant", anna.user),
        (root.user, "revoke", anna.user),
        (root.user, "revoke", None),
        (root.user, "revoke", moderator.user),
    ]
    assert "Модераторы — наказания: добавление" in desk.get("/admin/moderation/action/").text


def test_the_migration_names_old_appeals_authors_and_unbadges_former_moderators(moderator, root):
    former = person("Бывший", is_staff=True)
    appeal_against(impose(root, "warn", former))
    Appeal.objects.update(author=None)
    migration = import_module("moderation.migrations.0004_authors_and_staff")
    migration.fill_in(apps, connection.schema_editor())
    assert Appeal.objects.get().author == former.user
    assert set(User.objects.filter(is_staff=True)) == {moderator.user, root.user}
