"""The inbox: what gets in, how it reads, and what follows an account."""

import pytest
from django.db import transaction
from django.test import Client

from accounts import blocks, personal_data
from accounts.models import User
from notifications import inbox
from notifications.inbox import notify, withdraw
from notifications.models import Notification
from tests.notifications.sample.kinds import INVITED, MOVE
from tests.tables import PASSWORD, at_once, browser_of, guest, people, person, post, program_of

pytestmark = pytest.mark.django_db


def listed(caller, language="en"):
    return browser_of(caller, language).get("/api/v1/me/notifications").json()["results"]


def test_an_item_reads_in_the_readers_language_with_the_senders_present_name():
    anna, boris = people(2)
    notify(anna.user, INVITED, "/t/a/", "one", sender=boris.user)
    (item,) = listed(anna)
    assert (item["kind"], item["url"]) == (INVITED.name, "http://testserver/t/a/")
    assert (item["text"], item["read"]) == ("Борис: Play", False)
    User.objects.filter(pk=boris.user.pk).update(username="<b>Боря</b>")
    assert "&lt;b&gt;Боря&lt;/b&gt;: Играть" in browser_of(anna, "ru").get("/notifications/").text
    personal_data.erase(boris.user)
    assert listed(anna)[0]["text"] == "Deleted player: Play"


def test_the_list_is_private_and_paged_and_only_its_owner_marks_it_read():
    anna, boris = people(2)
    ids = [notify(anna.user, MOVE, "/", f"move:{n}").pk for n in range(inbox.PAGE + 1)]
    program = program_of(anna)
    post(program_of(boris), "/me/notifications/read", ids=ids)
    assert post(program, "/me/notifications/read", ids=ids[:1]).status_code == 204
    first = program.get("/api/v1/me/notifications").json()
    last = program.get(first["next"]).json()
    assert not any(item["read"] for item in first["results"])
    assert ([(i["id"], i["read"]) for i in last["results"]], last["next"]) == (
        [(ids[0], True)],
        None,
    )
    assert listed(boris) == []
    assert Client().get("/api/v1/me/notifications").status_code == 401
    assert program.get(f"/api/v1/me/notifications?before={10**30}").status_code == 400
    assert post(program, "/me/notifications/read", ids=[10**19]).status_code == 400


def test_a_key_is_used_once_even_after_it_is_withdrawn():
    anna = person("Анна")
    assert notify(anna.user, MOVE, "/", "move:a:1")
    assert not notify(anna.user, MOVE, "/", "move:a:1")
    withdraw(anna.user, "move:a:1")
    assert not notify(anna.user, MOVE, "/", "move:a:1")
    assert listed(anna) == []


@pytest.mark.django_db(transaction=True)
def test_two_workers_at_once_make_one_item():
    user = person("Анна").user
    made = at_once(*[lambda: notify(user, MOVE, "/", "same")] * 3)
    assert sum(item is not None for item in made) == Notification.objects.count() == 1


def test_an_item_goes_with_the_transaction_that_made_it():
    anna = person("Анна")
    with transaction.atomic():
        notify(anna.user, MOVE, "/", "move")
        transaction.set_rollback(True)
    assert listed(anna) == []


def test_a_prefix_withdraws_only_that_players_items_at_that_table():
    anna, boris = people(2)
    for user, key in ((anna, "move:ab:1"), (anna, "move:AB:1"), (boris, "move:ab:1")):
        notify(user.user, MOVE, f"/{key}", key)
    withdraw(anna.user.pk, prefix="move:ab:")
    assert [item["url"] for item in listed(anna)] == ["http://testserver/move:AB:1"]
    assert len(listed(boris)) == 1


@pytest.mark.parametrize("url", ["https://example.com/", "//example.com/", "javascript:1"])
def test_an_item_leads_only_to_this_site(url):
    with pytest.raises(ValueError, match="path of this site"):
        notify(person("Анна").user, MOVE, url, "key")


def test_a_blocked_player_cannot_notify_and_what_they_sent_goes():
    anna, boris = people(2)
    notify(anna.user, INVITED, "/", "before", sender=boris.user)
    blocks.set_block(anna.user, boris.user, True)
    notify(anna.user, INVITED, "/", "after", sender=boris.user)
    assert listed(anna) == []


def test_one_player_cannot_flood_another_by_cancelling_or_with_new_guests(clock):
    anna, boris, vera = people(3)

    def sent(key, sender):
        item = notify(anna.user, INVITED, "/", key, sender=sender.user)
        withdraw(anna.user, key)
        return item is not None

    assert sum(sent(f"boris:{n}", boris) for n in range(12)) == 10
    assert sum(sent(f"guest:{n}", guest()) for n in range(12)) == 10
    assert sent("vera", vera)
    clock.wait(3601)
    assert sent("later", boris)


def test_a_guests_items_and_mentions_follow_them_into_an_account():
    visitor, (anna, boris) = guest(), people(2)
    for user, key in ((visitor, "both"), (anna, "both"), (visitor, "own")):
        notify(user.user, MOVE, "/", key)
    notify(boris.user, INVITED, "/", "from", sender=visitor.user)
    client = browser_of(visitor)
    assert 'data-unread="2"' in client.get("/accounts/login/").text
    client.post("/accounts/login/", {"login": "Анна", "password": PASSWORD})
    assert len(listed(anna)) == 2
    assert listed(boris)[0]["text"] == "Анна: Play"


def test_export_holds_the_items_and_deletion_removes_them(service):
    anna, boris = people(2)
    browser_of(anna).post("/settings/notifications/devices/", service.subscription())
    notify(anna.user, MOVE, "/", "key", players={"rival": boris.user}, arguments={"number": 7})
    data = browser_of(anna).get("/settings/data/").json()
    assert data["notifications"][0]["text"] == "Борис 7"
    assert len(data["notification_settings"]["devices"]) == 1
    personal_data.erase(anna.user)
    notify(anna.user, MOVE, "/", "later")
    assert not Notification.objects.exists()
    assert not anna.user.devices.exists()


def test_old_items_are_pruned(clock):
    user = person("Анна").user
    for key in ("kept", "withdrawn"):
        notify(user, MOVE, "/", key)
    withdraw(user, "withdrawn")
    for life, left in ((inbox.WITHDRAWN_LIFE, ["kept"]), (inbox.LIFE, [])):
        clock.wait(life.total_seconds() + 1)
        inbox.prune()
        assert [item.key for item in Notification.objects.all()] == left


def test_a_subscription_lasts_while_its_browser_comes_back(service, clock):
    anna, boris = people(2)
    used, forgotten = browser_of(anna), browser_of(boris)
    for browser, name in ((used, "used"), (forgotten, "forgotten")):
        subscription = service.subscription()
        subscription["endpoint"] += name
        browser.post("/settings/notifications/devices/", subscription)
    for _visit in range(2):
        clock.wait(300 * 24 * 3600)
        assert "device" in used.get("/fair-play/").cookies
        inbox.prune()
    assert (anna.user.devices.count(), boris.user.devices.count()) == (1, 0)
