"""Filing reports, deciding them, and appeals."""

import pytest

from accounts import names, personal_data
from games.actions import chat
from games.models import ChatLine
from moderation import sanctions
from moderation.models import Action, Appeal, Notice, Report, Sanction
from tests.moderation.cases import impose, listed, page_of, take_measure
from tests.tables import browser_of, guest, open_table, people, ranked_game, sitting

pytestmark = pytest.mark.django_db


def test_a_form_sent_twice_imposes_one_sanction_of_any_kind(moderator):
    anna, boris = people(2)
    finished, live = (
        sitting(ranked_game(anna, boris)).table,
        sitting(open_table([anna, boris])).table,
    )
    chat.say(live.code, anna, None, "слово")
    report, desk = (
        Report.objects.create(reporter=boris.user, target=anna.user),
        browser_of(moderator),
    )
    objects = {
        "hide": {"line": ChatLine.objects.get(), "report": report},
        "abort": {"table": live},
        "annul": {"table": finished},
    } | {m: {"target": anna.user} for m in ("warn", "mute", "bar", "rename", "annul_all", "ban")}
    for measure, named in objects.items():
        assert [take_measure(desk, measure, hours=24, **named) for _ in range(2)] == [[], []]
    assert sorted(Sanction.objects.values_list("measure", flat=True)) == sorted(objects)
    assert Action.objects.filter(deed="impose").count() == len(objects)
    take_measure(desk, "mute", hours=24 * 7, target=anna.user)
    assert Sanction.objects.filter(measure="mute").count() == 2


def test_a_decision_sent_twice_is_taken_once_and_a_refused_one_keeps_its_text(moderator):
    anna, boris = people(2)
    report, desk = (
        Report.objects.create(reporter=boris.user, target=anna.user),
        browser_of(moderator),
    )
    assert (
        "я" * 501 in desk.post(page_of(report), {"decision": "dismiss", "reason": "я" * 501}).text
    )
    for decision in ("dismiss", "uphold"):
        page = desk.post(page_of(report), {"decision": decision, "reason": "Так"}, follow=True)
    assert "already been decided" in page.text
    assert (Report.objects.get().verdict, Notice.objects.count()) == ("dismissed", 1)


def test_only_a_measure_on_the_reported_player_upholds_the_report(moderator):
    anna, boris = people(2)
    code, desk = open_table([anna, boris]), browser_of(moderator)
    for speaker in (anna, boris):
        chat.say(code, speaker, None, "слово")
    report, verdicts = Report.objects.create(reporter=boris.user, target=anna.user), []
    for speaker in (boris, anna):
        take_measure(desk, "hide", line=speaker.user.chat.get(), report=report)
        verdicts.append(Report.objects.get().verdict)
    assert verdicts == ["open", "upheld"]


def test_a_second_report_keeps_its_category_and_its_game():
    anna, boris = people(2)
    first, second, client = ranked_game(anna, boris), ranked_game(anna, boris), browser_of(boris)
    for code, offence, comment in (
        (first, "abuse", "раз"),
        (second, "cheating", "два"),
        (second, "cheating", "два"),
        (second, "cheating", "три"),
    ):
        form = {"target": anna.user.pk, "offence": offence, "comment": comment}
        client.post(f"/t/{code}/report/", form)
    assert list(Report.objects.order_by("pk").values_list("table__code", "offence", "comment")) == [
        (first, "abuse", "раз"),
        (second, "cheating", "два\nтри"),
    ]


def test_the_form_chooses_neither_the_player_nor_the_offence_and_a_block_needs_no_offence():
    anna, boris, vera = people(3)
    path, client = f"/t/{open_table([anna, boris, vera])}/report/", browser_of(anna)
    assert " checked" not in client.get(path).text
    assert "Choose the player" in client.post(path, {"offence": "abuse"}).text
    page = client.post(path, {"target": vera.user.pk, "only_block": ""}, follow=True)
    assert vera.user.name in str(list(page.context["messages"])[-1])
    assert (anna.user.blocks.get().blocked, Report.objects.count()) == (vera.user, 0)


def test_a_reported_name_outlives_a_rename_but_not_the_account(moderator):
    (anna,), visitor, desk = people(1), guest(), browser_of(moderator)
    names.rename_guest(visitor.user, "Грубиян")
    pk = visitor.user.pk
    browser_of(anna).post(f"/report/{pk}/", {"target": pk, "offence": "name"})
    names.rename_guest(visitor.user, "Паинька")
    assert "Грубиян" in desk.get(page_of(Report.objects.get())).text
    assert listed(desk, "accounts/user", q="грубиян") == [visitor.user]
    personal_data.erase(visitor.user)
    assert listed(desk, "accounts/user", q="грубиян") == []


@pytest.mark.parametrize("measure", ["annul", "abort"])
def test_each_player_of_a_voided_game_reads_why_and_has_an_appeal_of_their_own(moderator, measure):
    anna, boris, vera = people(3)
    code = ranked_game(anna, boris) if measure == "annul" else open_table([anna, boris])
    take_measure(browser_of(moderator), measure, "Сговор", table=sitting(code).table)
    sanction = Sanction.objects.get()
    path = f"/notices/appeal/{sanction.pk}/"
    for player in (anna, boris):
        page = browser_of(player).get("/notices/").text
        assert all(words in page for words in ("Сговор", path, f"/t/{code}/"))
        browser_of(player).post(path, {"text": f"Пишет {player.user.name}"})
    assert browser_of(vera).post(path, {"text": "А я?"}).status_code == 404
    sanctions.dismiss_appeal(anna.user.appeals.get(), moderator.user, "Нет")
    assert "is dismissed" in browser_of(anna).get("/notices/").text
    assert "is dismissed" not in browser_of(boris).get("/notices/").text
    assert "Пишет Борис" not in str(personal_data.export(anna.user))
    sanctions.reverse(sanction, moderator.user, "Ошибка")
    assert Appeal.objects.get(author=boris.user).verdict == "upheld"
    assert all("Ошибка" in browser_of(p).get("/notices/").text for p in (anna, boris))


def test_a_barred_player_is_told_why_by_the_queue_and_can_appeal_there(moderator):
    (anna,) = people(1)
    client = browser_of(anna)
    client.post("/ranked/kon/")
    sanction = impose(moderator, "bar", anna)
    pages = [client.get("/ranked/kon/"), client.post("/ranked/kon/", follow=True)]
    for page in pages:
        assert all(words in page.text for words in ("Причина", "Until", f"appeal/{sanction.pk}/"))
    assert (pages[1].status_code, "Find a game" in pages[1].text) == (200, False)
