"""Giving a figure or a group its order, or a turn out of sequence."""

from ..rules.core import riders
from ..rules.model import commands
from ..rules.model.state import Figure, Order
from ..rules.ruleset import BANDS
from ..wording import orders, terms
from .answers import APPROACHES, COVER, MAX_INCHES, UNIT_APPROACHES
from .base import FightForm
from .fields import Number, Pick, Text, flag

_WHEN = [("both", "Steps 2 and 4"), ("2", "Step 2"), ("4", "Step 4")]
_DOINGS = [
    ("shoot", "Shoot at"),
    ("strike", "Strike"),
    ("move", "Move, or close on"),
    ("withdraw", "Withdraw"),
    ("cast", "Cast a spell"),
    ("act", "Take a miscellaneous action"),
]


class OrderForm(FightForm):
    submit = "Give the order"

    shoot = Pick("Shoot at", coerce=int)
    band = Pick("Range")
    inches = Number("Or in inches", 0, MAX_INCHES)
    cover = Pick("Target’s cover", coerce=int, choices=COVER)
    move = Pick("Movement")
    when = Pick("Moving in", choices=_WHEN)
    approach = Pick("Approach", choices=[("", "From the front"), *APPROACHES])
    strike = Pick("Send blows at", coerce=int)
    saddle = Pick("Its horse")
    aim_for = Pick(
        "Against a rider",
        choices=[
            ("", "Aim at the rider"),
            ("unhorse", "Strike to unhorse"),
            ("horse", "Aim at the horse"),
        ],
    )
    spell = Text("Cast a spell", hint="such as Sleep")
    misc = Text("Miscellaneous action", hint="such as drink a potion")
    charge = flag("Charge")
    parry = flag("Parry")
    spread = flag("Spread over several foes")

    def prepare(self) -> None:
        self.figures = self.subjects()
        first = self.first = next((f for f in self.figures if f.standing), self.figures[0])
        self.title = terms.figures(self.figures)
        order, foes = first.order, self.combat.foes(first.side)
        plain_moves = [("move", "Move")]
        if self.state.distance is not None:
            plain_moves = [("forward", "Advance"), ("back", "Fall back"), ("move", "Move in place")]
        if self.combat.locked(first):
            plain_moves = [("move" if self.state.distance is None else "back", "Withdraw")]
        closing = [(foe.key, f"Close on {foe.label}") for foe in foes]
        self.offer("move", [("", "Stay"), *plain_moves, *closing])
        self.offer("shoot", [("", "Nobody"), *self.options(foes)])
        self.offer("band", [("", f"Usual ({self.state.band})"), *((b, b.title()) for b in BANDS)])
        locked_with = self.combat.locked_with(first)
        self.offer("strike", [("", "Each foe in turn"), *self.options(locked_with)])
        self.initial.update({name: getattr(order, name, None) for name in self.fields})
        self.initial["move"] = (order.close or order.heading or "move") if order.moves else ""
        self.initial["when"] = str(order.moves[0]) if len(order.moves) == 1 else "both"
        if not all(each.shoots for each in self.figures):
            self.drop("shoot", "band", "inches", "cover")
        elif self.state.distance is not None:
            self.drop("band", "inches")
        if len(self.figures) > 1 or len(locked_with) < 2:
            self.drop("strike")
        if len(self.figures) == 1:
            self.drop("spread")
        self._fit_arms(foes)
        self.fields["spell"].widget.attrs["list"] = "spells"

    def _fit_arms(self, foes: list[Figure]) -> None:
        """Only a figure that has a horse, or faces one, is asked about horses."""
        first = self.first
        seat = ("dismount", "Dismount") if first.mounted else ("mount", "Mount")
        self.offer("saddle", [("", "Stay mounted" if first.mounted else "Stay on foot"), seat])
        if not first.steed:
            self.drop("saddle")
        if not (riders.count(self.combat) and any(foe.mounted for foe in foes)):
            self.drop("aim_for")
        if first.troops:
            self.offer("approach", [("", "From the front"), *UNIT_APPROACHES])
        if first.engine:
            self.drop(*{"band", "cover"} & self.fields.keys())
        if self.combat.rules.system == "d20":
            self.drop("parry")

    def spells(self) -> list[str]:
        listed = (each.strip() for each in (self.first.spells or "").split(","))
        return list(dict.fromkeys(filter(None, listed)))

    def order(self) -> Order:
        data = {name: value for name, value in self.cleaned_data.items() if value is not None}
        move, when = data.pop("move", ""), data.pop("when", "both")
        return Order(
            **data,
            first_move=bool(move) and when != "4",
            second_move=bool(move) and when != "2",
            close=int(move) if move.isdecimal() else None,
            heading=move if move in ("forward", "back") else None,
        )

    def cost(self) -> str:
        order = self.order() if self.is_valid() else self.first.order
        return orders.cost(self.combat, self.first, order)

    def command(self) -> commands.Command:
        return commands.Declare(tuple(each.key for each in self.figures), self.order())


class CallUpForm(FightForm):
    submit = "Act now"

    doing = Pick("Out of the listed order, or against the rules", required=True, choices=_DOINGS)
    target = Pick("Target", coerce=int)

    def prepare(self) -> None:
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
