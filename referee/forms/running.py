"""Checking morale when the referee asks, and running away."""

from ..quick_entry import dungeon_hints, running
from ..rules.actions import flight
from ..rules.model import commands
from ..rules.model.refusals import Refusal
from ..rules.model.state import Figure
from ..wording import terms
from .base import FightForm
from .fields import Pick, flag

MOST_FALLEN = 20  # for whom a bearer is asked


class MoraleForm(FightForm):
    submit = "Check morale"

    def prepare(self) -> None:
        _need_a_fight_under_way(self)
        if self.who.startswith("s"):
            side = self.combat.side(self.key_of("s"))
            self.title, figures = side.name, _of_side(self, side.key)
        else:
            figures = self.subjects()
            self.title = terms.figures(figures)
        self.figures = [each for each in figures if each.standing]
        if not self.figures:
            raise Refusal(f"{self.title}: nobody is standing to check morale.")

    def command(self) -> commands.CheckMorale:
        return running.morale_check(self.combat, self.figures)

    def cost(self) -> str:
        try:
            return dungeon_hints.outlook(self.combat, self.command())
        except Refusal as refusal:
            return str(refusal)


class RunForm(FightForm):
    submit = "Run"
    wide = ("stop",)

    stop = flag("Turn and fight instead")

    def prepare(self) -> None:
        _need_a_fight_under_way(self)
        side = self.side = self.combat.side(self.key_of("s"))
        self.title, own = side.name, _of_side(self, side.key)
        if not self.state.flight:
            self.drop("stop")
        elif self.state.flight.side == side.key:
            self.submit = "Save"
        else:
            raise Refusal(f"{self.combat.side(self.state.flight.side).name} is running already.")
        runners = [each for each in own if each.standing]
        self.bearers = {
            load.key: f.key for f in runners if (load := flight.carried(self.combat, f))
        }
        lying = [each for each in own if not each.standing and each.status in (None, "dead")]
        self.fallen = sorted(lying, key=lambda each: each.status == "dead")[:MOST_FALLEN]
        for figure in self.fallen:
            bearer = self.bearers.get(figure.key)
            choices = [*([] if bearer else [("", "Nobody")]), *self.options(runners)]
            self.fields[f"carry{figure.key}"] = Pick(
                f"{figure.label} is carried by", coerce=int, choices=choices, initial=bearer
            )

    def command(self) -> commands.Run | commands.StopRunning:
        if self.cleaned_data.get("stop"):
            return commands.StopRunning()
        loads: dict[int, int] = {}
        for figure in self.fallen:
            if bearer := self.cleaned_data[f"carry{figure.key}"]:
                if bearer in loads:
                    raise Refusal(f"{self.combat.figure(bearer).label} can carry only one.")
                loads[bearer] = figure.key
        new = {bearer: key for bearer, key in loads.items() if self.bearers.get(key) != bearer}
        return commands.Run(self.side.key, new)

    def cost(self) -> str:
        try:
            command = self.command() if self.is_valid() else commands.Run(self.side.key)
        except Refusal as refusal:
            return str(refusal)
        return dungeon_hints.outlook(self.combat, command) or "They stop running, and fight on."


def _of_side(form: FightForm, side: int) -> list[Figure]:
    return [each for each in form.state.figures.values() if each.side == side]


def _need_a_fight_under_way(form: FightForm) -> None:
    if form.state.duel:
        raise Refusal("That has no place in a duel.")
    if not form.state.round or form.state.ended:
        raise Refusal("Morale and flight are for a fight that is under way.")
