from typing import Any

import msgspec
from django import forms
from django.core.exceptions import ValidationError

from referee.forms.answers import MAX_INCHES
from referee.forms.fields import Number, Pick, Text, Ticks, flag
from referee.forms.sides import DICE_CHOICES
from referee.rules.model import commands
from referee.rules.model.state import State
from referee.rules.ruleset import BANDS, SCHEDULES, STEPS

from .models import Campaign


class PlainForm(forms.Form):
    use_required_attribute = False

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.label_suffix = ""


class CampaignForm(PlainForm):
    name = Text("Campaign name", 80, required=True, hint="such as Tuesday night")


class FightNameForm(PlainForm):
    name = Text("Fight name", 80, required=True, hint="such as The ford")


class NewFightForm(FightNameForm):
    wide = ("name", "system")

    party = Text("Players’ side", required=True, initial="Party")
    party_dice = Pick("Their rolls are", required=True, choices=DICE_CHOICES, initial="typed")
    foes = Text("Other side", required=True, initial="Foes")
    foes_dice = Pick("Their rolls are", required=True, choices=DICE_CHOICES, initial="app")
    band = Pick("Usual range", choices=[(b, b.title()) for b in BANDS], initial="medium")
    distance = Number("Or track distance from", 0, MAX_INCHES, hint="inches apart")
    system = Pick(
        "Melee rules",
        choices=[
            ("man_to_man", "Chainmail man-to-man"),
            ("d20", "The d20 alternative"),
            ("duel", "Minimal Melee Combat"),
        ],
    )

    def clean_foes(self) -> str:
        name: str = self.cleaned_data["foes"]
        if name.casefold() == self.cleaned_data.get("party", "").casefold():
            raise ValidationError("The two sides need different names.")
        return name

    def state(self) -> State:
        data = self.cleaned_data
        return State(band=data["band"] or "medium", distance=data["distance"])

    def sides(self) -> list[commands.AddSide]:
        data = self.cleaned_data
        return [
            commands.AddSide(data["party"], True, data["party_dice"] == "app"),
            commands.AddSide(data["foes"], False, data["foes_dice"] == "app", picks="master"),
        ]


def _steps(label: str) -> Ticks:
    return Ticks(label, choices=[(step, step) for step in STEPS])


class HouseRulesForm(CampaignForm):
    initiative_every_round = flag("Roll initiative every round, not once a fight")
    surprise_costs_a_round = flag("A surprised side loses round 1")
    casualties_wait_for_volley = flag("Casualties fall at the end of each volley, not at once")
    forfeits_stack = flag("Forfeits stack: a shot forfeited twice costs a second shot")
    casters_may_act = flag("Casters may move and attack in the round of a spell")
    disrupted_spell_kept = flag("A disrupted spell is kept, not spent")
    spell_damage_disrupts = flag("Spell damage disrupts casting, as missile damage does")
    sleep_by_hit_dice = flag("Sleep takes 2d8 hit dice in all, weakest first, as in B/X")
    miscellaneous_only_if_idle = flag("A figure that has acted takes no miscellaneous action")
    hits_kill = flag("A hit kills, as in Chainmail, with no damage roll")
    fantasy_does_damage = flag("The Fantasy Combat Table does damage, and does not kill outright")
    engines_reload = flag("Artillery takes Chainmail’s turns to reload, not one round")
    engines_scatter = flag("Artillery rolls for scatter unless you say otherwise")
    ammunition = Pick(
        "Count ammunition for",
        required=True,
        choices=[("party", "The party"), ("everyone", "Everyone"), ("nobody", "Nobody")],
    )
    bow = _steps("Bow, sling, thrown")
    light_crossbow = _steps("Light crossbow")
    heavy_crossbow = _steps("Heavy crossbow")
    other = _steps("Other (arquebus, artillery)")

    def __init__(self, campaign: Campaign, data: Any = None) -> None:
        house = msgspec.to_builtins(campaign.house)
        super().__init__(data, initial={"name": campaign.name, **house.pop("schedules"), **house})
        self.campaign = campaign

    def switches(self) -> list[forms.BoundField]:
        return [field for field in self if isinstance(field.field, forms.BooleanField)]

    def schedules(self) -> list[forms.BoundField]:
        return [self[rate] for rate in SCHEDULES]

    def clean(self) -> None:
        for rate in SCHEDULES:
            steps = set(self.cleaned_data.get(rate, ()))
            if not steps or not steps <= set(STEPS):
                label = self.fields[rate].label
                self.add_error(rate, f"“{label}” needs at least one step, from 1 to 6.")

    def save(self) -> None:
        house = dict(self.cleaned_data)
        self.campaign.name = house.pop("name")
        house["schedules"] = {rate: sorted(set(house.pop(rate))) for rate in SCHEDULES}
        self.campaign.house_rules = house
        self.campaign.save()
