"""From a notification to the reader's device, through the queue that `serve` runs."""

import json

import pytest
from websockets.sync.client import connect

from tests.harness.site import Site, wait_until

READER = """
from accounts.models import Token, User
from allauth.account.models import EmailAddress
from notifications.models import Device, Preferences
anna = User.objects.create_user("anna", language="en")
Device.objects.create(user=anna, **{subscription})
EmailAddress.objects.create(user=anna, email="anna@example.com", verified=True)
Preferences.objects.create(user=anna, mail=True, origin="http://kon.local")
print(Token.issue(User.objects.create_user("boris")))
"""


@pytest.mark.slow
def test_a_running_site_pushes_and_mails(service, tmp_path):
    settings = {"DJANGO_SETTINGS_MODULE": "tests.notifications.sample.settings"}
    with Site(tmp_path, **settings) as site:
        token = site.python(READER.format(subscription=service.subscription()))
        url, headers = f"ws://127.0.0.1:{site.port}/ws/page/", {"Authorization": f"Bearer {token}"}
        with connect(url, additional_headers=headers, proxy=None) as boris:
            boris.send(json.dumps({"type": "invite", "name": "anna", "key": "one"}))
            wait_until(lambda: service.received, 30, "the push")
            wait_until(
                lambda: "List-Unsubscribe=One-Click" in site.log.read_text(), 30, "the letter"
            )
    assert [push["body"] for push in service.received] == ["boris: Play"]
