"""«Сыграть эти карты»: a friend is dealt the rounds of a finished game against the computer."""

import pytest
from django.test import Client

from accounts import personal_data
from accounts.models import Block, User
from games.actions import acts, daily, same_cards
from games.engine import chance, records, registry
from games.engine.cards import DECK_36
from games.jobs import ended_games
from games.models import Kind, Table, site_date
from games.tables import history
from games.tables.same_cards import Attempt
from games.tables.snapshot import find_table
from ladder import updates
from ladder.models import Tally
from tests.tables import (
    browser_of,
    frame,
    guest,
    log_of,
    open_table,
    people,
    play_to_the_end,
    sitting,
    tick,
)

pytestmark = pytest.mark.django_db
SHORT = {"chips": 2, "ante_every": 1}


def give_up(code, player):
    if not sitting(code).length:
        tick(code)
    acts.act(code, player, "resign")
    ended_games.count_ended_games()
    return code


def original_by(host, **order):
    """A game that ended in its first round."""
    return give_up(open_table([host], bots=["easy"], options=SHORT, **order), host)


def attempt(code, friend):
    return same_cards.start(friend, find_table(code)).code


def deals(code):
    return [entry for entry in log_of(code) if len(entry.get("chance", "").split()) == 36]


def compared(code, viewer=None):
    page = (browser_of(viewer) if viewer else Client()).get(f"/t/{code}/cards/")
    return [row.user for _rank, row in page.context["rows"]]


@pytest.mark.slow
def test_a_friend_gets_the_same_seat_bots_and_deals_for_as_long_as_both_games_last():
    host, friend = people(2)
    code = open_table([host], bots=["easy", "careful"], options=SHORT, own_seat=1)
    first = play_to_the_end(code)
    again = play_to_the_end(browser_of(friend).post(f"/t/{code}/cards/").url.split("/")[2], 1)
    assert [seat.bot for seat in again.seats] == [seat.bot for seat in first.seats]
    pairs = list(zip(deals(code), deals(again.table.code), strict=False))
    assert len(pairs) > 1
    assert all(mine == {"chance": theirs["chance"], "by": "repeat"} for theirs, mine in pairs)
    record = history.record(again.table)
    assert records.outcome(record).due.places == [seat.place for seat in again.seats]
    assert record["same_cards"] == frame(again.table.code)["same_cards"] == code


def test_rounds_past_the_originals_end_are_drawn_from_the_new_tables_own_seed():
    host, friend = people(2)
    table = play_to_the_end(attempt(original_by(host), friend)).table
    draws = [entry for entry in log_of(table.code) if "chance" in entry]
    assert [entry["by"] for entry in draws[:2]] == ["repeat", "shuffle"]
    number = draws.index(deals(table.code)[1])
    assert table.seed != table.same_cards.seed
    assert draws[number]["chance"] == chance.draw(chance.Shuffle(DECK_36), table.seed, number)


def test_it_is_practice_has_one_go_and_tells_the_host():
    host, friend = people(2)
    code = original_by(host)
    again = attempt(code, friend)
    assert attempt(code, friend) == again and compared(code) == [host.user]
    give_up(again, friend)
    updates.keep_up()
    assert (attempt(code, friend), attempt(code, host)) == (again, code)
    assert find_table(again).kind == Kind.PRACTICE
    assert not Tally.objects.filter(user=friend.user).exists()
    assert [item.url for item in host.user.notifications.all()] == [f"/t/{code}/cards/"]
    assert Client().get(f"/t/{again}/cards/").url == f"/t/{code}/cards/"
    told = browser_of(friend).post(f"/t/{again}/story/").json()
    assert told["compared"]["title"] == "The same cards: you are level"
    assert told["link"].endswith(f"/t/{code}/cards/")
    assert acts.act(again, friend, "rematch").table.same_cards is None


def test_the_place_decides_then_a_quick_win_or_a_long_stand():
    best_first = [(1, 4, False), (1, 9, False), (2, 8, False), (2, 3, False), (2, 20, True)]
    merits = [Attempt(None, None, *result).merit for result in best_first]
    assert merits == sorted(set(merits))


def test_a_link_preview_makes_nobody_and_shows_no_card_or_replay():
    (host,) = people(1)
    code = original_by(host)
    page = Client(headers={"accept-language": "en"}).get(f"/t/{code}/cards/").text
    assert f'og:description" content="{host.user.name}: gave up.' in page
    assert "/replay/" not in page and deals(code)[0]["chance"][:8] not in page
    assert (User.objects.count(), Table.objects.count()) == (1, 1)


def test_only_a_finished_game_of_kon_against_the_computer_gives_its_cards():
    host, friend = people(2)
    refused = {
        open_table([host], bots=["easy"]): 403,
        give_up(open_table([host, friend]), host): 404,
        give_up(open_table([host], "durak", bots=["easy"]), host): 404,
        "nothing": 404,
    }
    for code, status in refused.items():
        for ask in (browser_of(friend).get, browser_of(friend).post):
            assert ask(f"/t/{code}/cards/").status_code == status
    assert not Table.objects.filter(same_cards__isnull=False).exists()


def test_the_days_deal_is_never_given_out_before_the_day_is_over(clock):
    host, friend = people(2)
    code = give_up(daily.start(host, registry.find("kon"), site_date()).code, host)
    for player in (host, friend):
        for tail in ("cards/", "story/"):
            assert browser_of(player).post(f"/t/{code}/{tail}").status_code == 403
    clock.wait(86_400)
    assert browser_of(friend).post(f"/t/{code}/cards/").status_code == 302


def test_a_guests_result_follows_them_to_an_account_and_only_the_first_counts():
    (host, member), visitor = people(2), guest()
    code = original_by(host)
    first = give_up(attempt(code, visitor), visitor)
    give_up(attempt(code, member), member)
    personal_data.on_hand_over.run(visitor.user, member.user, False)
    assert compared(code) == [host.user, member.user]
    assert browser_of(member).get(f"/t/{code}/cards/").context["own"].table.code == first


def test_a_deleted_or_blocked_player_leaves_the_page_and_the_export_names_the_cards():
    host, deleted, blocked, late = people(4)
    code = original_by(host)
    for friend in (deleted, blocked):
        give_up(attempt(code, friend), friend)
    exported = next(part for part in personal_data.on_export.run(deleted.user) if "games" in part)
    assert exported["games"][0]["record"]["same_cards"] == code
    Block.objects.create(blocker=host.user, blocked=blocked.user)
    personal_data.erase(deleted.user)
    assert (compared(code), compared(code, blocked)) == ([host.user], [host.user, blocked.user])
    name = host.user.name
    personal_data.erase(host.user)
    assert name not in Client().get(f"/t/{code}/cards/").text
    assert deals(give_up(attempt(code, late), late))[0]["by"] == "repeat"
