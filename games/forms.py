"""The new-table form, built from what a game declares."""

import itertools
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext as _

from games.actions.create import Clock, Order
from games.engine.game import Game
from games.engine.options import Option, complete
from games.models import bot_name

TURN_CLOCKS = (15, 30, 60)
BANK_CLOCKS = ((3, 2), (5, 3), (10, 5), (15, 10))


def varied_bots(game: Game[Any], count: int) -> list[str]:
    return list(itertools.islice(itertools.cycle(game.styles or ["medium"]), count))


def option_field(option: Option) -> forms.Field:
    common: dict[str, Any] = {"label": gettext(option.label), "initial": option.default}
    if option.choices:
        choices = [(value, gettext(label)) for value, label in option.choices.items()]
        coerce = type(option.default)
        return forms.TypedChoiceField(
            choices=choices, coerce=coerce, widget=forms.RadioSelect, **common
        )
    if option.within:
        return forms.IntegerField(min_value=option.within[0], max_value=option.within[-1], **common)
    if isinstance(option.default, bool):
        return forms.BooleanField(required=False, **common)
    return forms.CharField(required=False, max_length=300, **common)


class NewTableForm(forms.Form):
    def __init__(self, game: Game[Any], registered: bool, posted: Any, initial: Any) -> None:
        super().__init__(posted, initial=initial)
        self.game = game
        if not game.solo:
            self._add_company(registered)
        # A preset gets a control of its own only if the form does not show its options anyway.
        folded = {option.name for option in game.options if option.advanced}
        self.preset_options = {name for preset in game.presets for name in preset.options} & folded
        if self.preset_options:
            presets = [(preset.key, gettext(preset.label)) for preset in game.presets]
            self._radio("preset", _("Length"), [*presets, ("custom", _("Custom"))], presets[0][0])
        for option in game.options:
            self.fields[f"option_{option.name}"] = option_field(option)

    def _radio(self, name: str, label: str, choices: list[tuple[Any, str]], initial: Any) -> None:
        self.fields[name] = forms.ChoiceField(
            label=label, choices=choices, initial=initial, widget=forms.RadioSelect
        )

    def _add_company(self, registered: bool) -> None:
        game = self.game
        modes = [("computer", _("The computer")), ("friends", _("Friends"))]
        if not game.has_secrets:
            modes.append(("device", _("One device")))
        self._radio("mode", _("Rivals"), modes, "computer")
        if len(game.seat_counts) > 1:
            self._radio(
                "seats", _("Seats"), [(n, str(n)) for n in game.seat_counts], game.usual_seats
            )
        else:
            self._radio("side", _("I move"), [(0, _("First")), (1, _("Second"))], 0)
        bots = [(bot, bot_name(game, bot)) for bot in (*game.levels, *game.styles)]
        if game.styles:
            bots.append(("varied", _("A mixed company")))
        self._radio("bot", _("Bots"), bots, "varied" if game.styles else "medium")
        if game.has_time_bank:
            clocks = [
                (f"{minutes}+{bonus}", f"{minutes}+{bonus}") for minutes, bonus in BANK_CLOCKS
            ]
            label, usual = _("Minutes each + seconds a move"), "10+5"
        else:
            clocks = [(str(n), _("%(seconds)s s") % {"seconds": n}) for n in TURN_CLOCKS]
            label, usual = _("Time for a turn"), "30"
        self._radio("clock", label, [*clocks, ("none", _("No clock"))], usual)
        self.fields["listed"] = forms.BooleanField(
            label=_("Let anybody join from the front page"), required=False
        )
        if registered:
            self.fields["ranked"] = forms.BooleanField(label=_("Ranked game"), required=False)

    def plain_fields(self) -> list[forms.BoundField]:
        folded = {field.name for field in (*self.folded_fields(), *self.custom_fields())}
        return [field for field in self if field.name not in folded]

    def custom_fields(self) -> list[forms.BoundField]:
        return [
            self[f"option_{o.name}"] for o in self.game.options if o.name in self.preset_options
        ]

    def folded_fields(self) -> list[forms.BoundField]:
        folded = [o for o in self.game.options if o.advanced and o.name not in self.preset_options]
        return [self[f"option_{option.name}"] for option in folded]

    def order(self) -> Order:
        game, given = self.game, self.cleaned_data
        options = {option.name: given[f"option_{option.name}"] for option in game.options}
        for preset in game.presets:
            if preset.key == given.get("preset"):
                whole = complete(game.options, preset.options)
                options |= {name: whole[name] for name in self.preset_options}
        seats, mode = int(given.get("seats", game.seat_counts[0])), given.get("mode")
        if mode == "friends":
            ranked = given.get("ranked", False)
            side = int(given.get("side", 0))
            return Order(
                game.name, seats, options, (), self._clock(), ranked, given["listed"], own_seat=side
            )
        if mode == "computer":
            bots = (
                varied_bots(game, seats - 1)
                if given["bot"] == "varied"
                else [given["bot"]] * (seats - 1)
            )
            return Order(game.name, seats, options, bots, own_seat=int(given.get("side", 0)))
        return Order(game.name, seats, options, one_device=mode == "device")

    def _clock(self) -> Clock:
        chosen = self.cleaned_data["clock"]
        minutes, is_bank, bonus = chosen.partition("+")
        if is_bank:
            return Clock(bank_seconds=int(minutes) * 60, increment_seconds=int(bonus))
        return Clock(None if chosen == "none" else int(chosen))
