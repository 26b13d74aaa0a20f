"""Sanctions and refunds on PostgreSQL, with the moderator and the players on different workers."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import httpx
import psycopg
import pytest

from tests.harness.players import Player
from tests.harness.site import wait_until

CAST = """
import json
from django.contrib.auth.models import Group
from tests.tables import *
cast = dict(zip(("cheat", "honest", "loud", "quiet", "desk"), people(5)))
cast["desk"].user.groups.add(Group.objects.get())
print(json.dumps({
    "finished": sitting(ranked_game(cast["cheat"], cast["honest"], count=False)).table.pk,
    "live": open_table([cast["loud"], cast["quiet"]]),
    **{role: {"id": caller.user.pk, "session": browser_of(caller).cookies["sessionid"].value}
       for role, caller in cast.items()},
}))
"""
CSRF = "x" * 32


@pytest.fixture(scope="module")
def cast(workers):
    return json.loads(workers[0].python(CAST))


@pytest.fixture
def ask(postgres):
    with psycopg.connect(postgres.url, autocommit=True) as database:
        yield lambda query, *values: database.execute(query, values).fetchall()


def headers_of(who):
    cookie = f"sessionid={who['session']}; csrftoken={CSRF}"
    return {"Cookie": cookie, "X-CSRFToken": CSRF, "Accept-Language": "en"}


def visit(site, who, path, **form):
    method = "POST" if form else "GET"
    return httpx.request(method, site.url + path, data=form, headers=headers_of(who), timeout=60)


def on_both(workers, who, path, **form):
    """A double click whose two requests reach two workers at once."""
    with ThreadPoolExecutor() as pool:
        answers = pool.map(lambda site: visit(site, who, path, **form).status_code, workers)
        assert list(answers) == [302, 302]


def take_measure(workers, cast, measure, **objects):
    form = {"measure": measure, "reason": "Грубость Ёжика", "hours": 24, **objects}
    on_both(workers, cast["desk"], "/admin/moderation/sanction/add/", **form)


def test_an_annulment_refunds_once_and_an_appeal_brings_the_ladder_back(workers, cast, ask):
    def ratings():
        return ask("SELECT user_id, period, mu, sigma FROM ladder_rating ORDER BY 1, 2")

    def told(kind):
        return ask("SELECT details->>'after' FROM moderation_notice WHERE kind = %s", kind)

    wait_until(ratings, 30, "the game to be counted")
    before = ratings()
    take_measure(workers, cast, "annul", table=cast["finished"])
    ((sanction,),) = ask("SELECT id FROM moderation_sanction WHERE measure = 'annul'")
    wait_until(lambda: told("refund"), 30, "the refunds")
    assert (told("refund"), ratings()) == ([("1500",), ("1500",)], [])
    assert "Грубость Ёжика" in visit(workers[1], cast["cheat"], "/notices/").text
    found = visit(workers[0], cast["desk"], "/admin/moderation/sanction/?q=гРУБОСТЬ ежика")
    assert f"/sanction/{sanction}/change/" in found.text

    on_both(workers, cast["cheat"], f"/notices/appeal/{sanction}/", text="Всё было честно")
    ((appeal,),) = ask("SELECT id FROM moderation_appeal")
    page = f"/admin/moderation/appeal/{appeal}/change/"
    with ThreadPoolExecutor() as pool:
        for site in workers:
            pool.submit(visit, site, cast["desk"], page, decision="reverse", reason="Да")
    wait_until(lambda: told("restored"), 30, "the ratings to come back")
    assert (len(told("restored")), len(told("reversed")), ratings()) == (2, 2, before)


async def test_sanctions_reach_tables_on_either_worker_once(workers, cast, ask):
    loud, quiet = (
        Player(site.url, cast["live"], headers_of(cast[role]) | {"Origin": site.url})
        for site, role in zip(workers, ("loud", "quiet"), strict=True)
    )
    for player in (loud, quiet):
        await player.online()
    await loud.ask(type="chat", text="гадость")
    ((line,),) = ask("SELECT id FROM games_chatline")

    await asyncio.to_thread(take_measure, workers, cast, "mute", target=cast["loud"]["id"])
    await loud.until(lambda: any(frame.get("standing", {}).get("closed") for frame in loud.others))
    assert (await loud.ask(type="chat", phrase="hello"))["error"] == "forbidden"
    await asyncio.to_thread(take_measure, workers, cast, "hide", line=line)
    await quiet.until(lambda: any(frame.get("hidden") == [line] for frame in quiet.others))
    await asyncio.to_thread(take_measure, workers, cast, "ban", target=cast["loud"]["id"])
    await quiet.until(lambda: quiet.table["status"] != "playing")
    await loud.until(lambda: loud.line is None)

    imposed = "SELECT measure FROM moderation_sanction WHERE target_id = %s ORDER BY id"
    assert ask(imposed, cast["loud"]["id"]) == [("mute",), ("hide",), ("ban",)]
    for player in (loud, quiet):
        player.leave()
