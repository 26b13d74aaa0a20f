"""A puzzle in words, in the reader's language."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from coach.models import Learner
from coach.stock import Puzzle
from games.engine.game import View
from games.rules.kon import odds
from games.rules.kon.coach.facts import tower_to_beat
from games.rules.kon.coach.reasons import card_text
from games.tables.wording import local

MEDIUM_FROM, HARD_FROM = 1150, 1500


def level(rating: int) -> str:
    if rating < MEDIUM_FROM:
        return pgettext("puzzle", "easy")
    return pgettext("puzzle", "medium") if rating < HARD_FROM else pgettext("puzzle", "hard")


def position(view: View) -> str:
    """For a link's preview."""
    rivals = [local(view["sums"][seat]) for seat in odds.rivals(view, "playing")]
    rivals += [
        _("%(sum)s (stopped)") % {"sum": local(view["sums"][seat])}
        for seat in odds.rivals(view, "stopped")
    ]
    return _("Your tower: %(sum)s. Your hand: %(hand)s. Rivals: %(rivals)s.") % {
        "sum": local(view["sums"][view["seat"]]),
        "hand": local(" ".join(map(card_text, view["hand"]))),
        "rivals": ", ".join(rivals) or _("all have collapsed"),
    }


def notes(view: View, names: list[str]) -> list[str]:
    """What a player who had sat through the round would know, and the board does not spell out."""
    told = []
    if view["seat"] in view["honour"]:
        told.append(_("You are on your honour."))
    if (best := tower_to_beat(view)) is not None:
        told.append(_("The tower to beat is %(sum)s.") % {"sum": local(best)})
    standing = odds.rivals(view, "playing") + odds.rivals(view, "stopped")
    earlier = [names[seat] for seat in sorted(standing) if not odds.beats(view, 0, seat, 0)]
    if standing and not earlier:
        told.append(_("You win a tie."))
    elif standing and len(earlier) == len(standing):
        told.append(_("You lose a tie."))
    elif standing:
        told.append(_("Ahead of you in a tie: %(names)s.") % {"names": ", ".join(earlier)})
    return told


def better(puzzle: Puzzle) -> str:
    verb, *rest = puzzle.best.split()
    target = int(rest[1]) if len(rest) > 1 else puzzle.view["seat"]
    text = {
        "flip": _("Better: flip a card"),
        "stop": _("Better: stop"),
        "play": _("Better: play %(card)s"),
        "throw": _("Better: throw %(card)s on %(sum)s"),
        "rollback": _("Better: roll your tower back")
        if target == puzzle.view["seat"]
        else _("Better: roll the rival back from %(sum)s"),
    }[verb]
    card = local(card_text(rest[0])) if rest else ""
    return text % {"card": card, "sum": local(puzzle.view["sums"][target])}


def standing(learner: Learner, change: int | None = None) -> str:
    rating = f"{learner.rating} ({local(f'{change:+d}')})" if change else learner.rating
    return _("Rating %(rating)s · %(run)s in a row") % {"rating": rating, "run": learner.streak}
