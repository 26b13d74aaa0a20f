"""The four sections of a phone's bottom bar."""

import re

import pytest
from django.test import Client

from tests.tables import browser_of, guest, person

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("who", [None, guest, lambda: person("Анна")])
def test_each_section_opens_for_anybody_and_is_marked_as_the_current_one(who):
    client = browser_of(who()) if who else Client()
    links = re.findall(r'href="([^"]+)" data-section="(\w+)"', client.get("/").text)
    assert [key for _url, key in links] == ["games", "today", "friends", "me"]
    for url, key in links:
        page = client.get(url)
        current = re.findall(r'data-section="(\w+)" aria-current', page.text)
        assert (page.status_code, current) == (200, [key])
