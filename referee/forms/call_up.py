"""Giving a figure a turn out of sequence."""

from ..rules.core import riders
from ..rules.model import commands
from ..rules.model.refusals import Refusal
from .base import FightForm
from .fields import Pick

_DOINGS = [
    ("shoot", "Shoot at"),
    ("strike", "Strike"),
    ("move", "Move, or close on"),
    ("withdraw", "Withdraw"),
    ("cast", "Cast a spell"),
    ("act", "Take a miscellaneous action"),
]


class CallUpForm(FightForm):
    submit = "Act now"

    doing = Pick("Out of the listed order, or against the rules", required=True, choices=_DOINGS)
    target = Pick("Target", coerce=int)

    def prepare(self) -> None:
        if self.state.duel:
            raise Refusal("In a duel the fighters take their turns in order.")
        figure = self.figure = self.combat.figure(self.key_of("f"))
        self.title = figure.label
        if figure.steed and riders.count(self.combat):
            self.offer("doing", [*_DOINGS, ("horse", "Have its horse strike")])
        self.offer("target", [("", "Nobody"), *self.target_options(figure)])
        foes = [foe.key for foe in self.combat.locked_with(figure)]
        main = {2: "move", 3: "cast", 4: "move", 5: "strike", 6: "act"}
        doing = main[self.state.step] if self.state.phase == "main" else "shoot"
        wanted = {"shoot": figure.order.shoot, "move": figure.order.close}
        self.initial.update(doing=doing, target=wanted.get(doing, foes[0] if foes else None))

    def command(self) -> commands.Command:
        doing, target = self.cleaned_data["doing"], self.cleaned_data["target"]
        if doing == "horse":
            return commands.CallUp(self.figure.key, "strike", target, by_horse=True)
        aimed = doing in ("shoot", "strike", "move")
        return commands.CallUp(self.figure.key, doing, target if aimed else None)
