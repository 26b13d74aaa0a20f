import re

import pytest

from tests.tables import browser_of, person


@pytest.mark.django_db
def test_zones_are_named_in_the_readers_language_and_an_old_choice_is_kept():
    browser = browser_of(person("Анна", time_zone="US/Eastern"))
    page = browser.get("/settings/", headers={"accept-language": "ru"}).text
    zones = dict(re.findall(r'<option value="(\w+/[^"]+)"[^>]*>([^<]+)', page))
    assert (zones["Europe/Moscow"], zones["US/Eastern"]) == ("Москва", "Нью-Йорк")
    assert zones["Asia/Yekaterinburg"] == "Екатеринбург"
