"""The browser's check against the server's own draws."""

import json

from playwright.sync_api import expect

from games.engine import chance
from games.engine.cards import DECK_36, DECK_52

SEED, MINE = "5eed" * 16, "ab" * 16
CHECK = """async ([record, seen]) => {
  const site = document.querySelector('script[src$="site.js"]').src;
  const { check } = await import(new URL("fair/check.js", site));
  return check(record, seen);
}"""


def record(seed=SEED, entropy=(MINE,)):
    draws = [chance.Shuffle(DECK_52 * 2), chance.Dice(2)]
    log = [
        {
            "chance": chance.draw(due, seed, number, entropy),
            "by": chance.method(due),
            "entropy": list(entropy),
        }
        for number, due in enumerate(draws)
    ]
    return {"seed": seed, "commitment": chance.commitment(seed), "log": log}


def test_the_check_repeats_shuffles_and_dice_and_catches_each_way_of_cheating(visit, site):
    page = visit(url=f"http://kon.local:{site.port}").page
    page.goto("/")
    seen = {"commitment": chance.commitment(SEED), "picked": False, "entropy": MINE, "from": 0}
    rolled_again, excused = record(), record()
    rolled_again["log"][1]["chance"] = "6 6" if rolled_again["log"][1]["chance"] != "6 6" else "1 1"
    excused["log"][0]["by"] = "picked"
    verdicts = [
        page.evaluate(CHECK, [case, seen])
        for case in (record(), record(seed="other"), record(entropy=()), rolled_again, excused)
    ]
    assert verdicts == [
        {"drawn": 2, "picked": 0, "mixed": 2},
        {"fault": "commitment"},
        {"fault": "entropy", "number": 0},
        {"fault": "outcome", "number": 1},
        {"fault": "outcome", "number": 0},
    ]


def test_the_button_fails_a_doctored_record_and_says_why(visit):
    me = visit(locale="en-GB")
    deal = {"chance": chance.draw(chance.Shuffle(DECK_36), SEED, 0, ()), "by": "shuffle"}
    sound = {"format": 1, "game": "kon", "seats": 2, "log": [deal]}
    sound |= {"seed": SEED, "commitment": chance.commitment(SEED)}
    ended = [deal, {"table": "resign", "seat": 0}]
    for change, verdict, words in (
        ({}, "sound", "It all matches"),
        ({"seed": None}, "open", "revealed when the game ends"),
        ({"seed": None, "log": ended}, "broken", "does not reveal the secret"),
        ({"log": []}, "broken", "holds no deals"),
        ({"log": [deal | {"by": "picked"}]}, "broken", "picked deal 1"),
        ({"log": [deal | {"entropy": 5}]}, "broken", "log[0].entropy"),
    ):
        me.page.goto("/open/")
        me.page.locator('[name="text"]').evaluate(
            "(field, text) => { field.value = text; field.form.submit(); }",
            json.dumps(sound | change),
        )
        expect(me.page.locator("#count")).not_to_be_empty()
        me.button("Menu").click()
        me.button("Check the deals").click()
        expect(me.page.locator(".verdict")).to_contain_text(words)
        expect(me.page.locator(".verdict")).to_have_attribute("data-verdict", verdict)
