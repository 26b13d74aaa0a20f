from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import translation

from backoffice import announcements
from owner.models import Announcement, Restart
from tests.tables import browser_of

pytestmark = pytest.mark.django_db
ADD, WARN = "/admin/owner/announcement/add/", "/admin/owner/restart/add/"
FORM = {"text": "Турнир", "starts_at": "2031-01-01T10:00", "ends_at": "2031-01-02T10:00"}


def shown(language="en"):
    announcements.keep_up()
    with translation.override(language):
        return announcements.snapshot("")["announcements"]


def test_an_announcement_is_shown_for_its_period_in_the_readers_language(desk, clock):
    assert desk.post(ADD, FORM | {"link": "/tournaments/"}).status_code == 302
    assert shown() == []
    clock.now = Announcement.objects.get().starts_at
    (untranslated,) = shown()
    assert (untranslated["text"], untranslated["language"]) == ("Турнир", "ru")
    Announcement.objects.update(text_en="A cup")
    assert [shown(language)[0]["text"] for language in ("ru", "en")] == ["Турнир", "A cup"]
    assert shown()[0]["id"] != untranslated["id"]
    clock.now += timedelta(days=1)
    assert shown() == []


@pytest.mark.parametrize(
    "wrong",
    [
        {"link": "javascript:alert(1)"},
        {"link": "//other.example/"},
        {"link": "/\\other.example"},
        {"ends_at": "2030-01-01T10:00"},
        {"text": "я" * 201},
    ],
)
def test_a_bad_announcement_is_refused_at_its_field(desk, wrong):
    assert desk.post(ADD, FORM | wrong).context["adminform"].form.errors.keys() == wrong.keys()


def test_pages_are_served_from_memory(django_assert_num_queries):
    announcements.warn_of_restart(5)
    announcements.keep_up()
    with django_assert_num_queries(0):
        assert announcements.snapshot("")["announcements"]


def test_the_admin_gives_a_warning_and_takes_it_down(desk, clock):
    assert "less than or equal to 120" in desk.post(WARN, {"minutes": 121}).text
    assert "Players expect a restart" in desk.post(WARN, {"minutes": 2}, follow=True).text
    assert shown()[0]["at"] == pytest.approx(clock.now.timestamp() + 120)
    desk.post(WARN, {"cancel": ""})
    assert shown() == []


def test_the_command_warns_and_a_restart_that_never_comes_is_forgotten(clock):
    with pytest.raises(CommandError, match="from 1 to 120 minutes"):
        call_command("warn_restart", "--minutes=0")
    call_command("warn_restart")
    call_command("warn_restart", "--minutes=1")
    assert len(shown()) == 1
    clock.wait(11 * 60)
    assert shown() == []
    call_command("warn_restart", "--cancel")
    assert not Restart.objects.exists()


def test_a_moderator_may_do_neither(moderator):
    desk = browser_of(moderator)
    assert desk.post(ADD, FORM).status_code == desk.post(WARN, {"minutes": 5}).status_code == 403
