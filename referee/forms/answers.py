"""Answers to the prompt."""

from django import forms
from msgspec.structs import replace

from ..ledger import Action
from ..limits import MAX_INCHES as MAX_INCHES
from ..rules.core import units
from ..rules.model import commands, prompts
from ..rules.model.refusals import Refusal
from ..rules.ruleset import BANDS
from ..wording import cards, terms
from .base import FightForm
from .fields import Number, Pick, Ticks, flag

APPROACHES = [(key, terms.capital(text)) for key, text in terms.APPROACHES.items()]
UNIT_APPROACHES = [("shield_side", "On the flank"), ("rear", "From the rear")]
COVER = [(0, "None"), (1, "Partial (−1)"), (2, "Good (−2)"), (3, "−3"), (4, "−4")]

BUTTONS: dict[str, commands.Command] = {
    "accept": commands.Accept(),
    "roll": commands.Accept(),
    "group": commands.RunGroup(),
    "hit": commands.Attack("hit"),
    "miss": commands.Attack("miss"),
    "pass": commands.Pass(),
    "contact": commands.Move(contact=True),
    "no_contact": commands.Move(contact=False),
    "group_contact": commands.RunGroup(commands.Move(contact=True)),
    "saddle": commands.Move(saddle=True),
    "unhorse": commands.AimAtRider("unhorse"),
    "at_horse": commands.AimAtRider("horse"),
    "at_rider": commands.AimAtRider(None),
    "fantasy": commands.ChooseTable(fantasy=True),
    "man_to_man": commands.ChooseTable(fantasy=False),
    "drive": commands.Attack("drive"),
    "scatter": commands.Attack(scatter=True),
    "no_scatter": commands.Attack(scatter=False),
    "roll_surprise": commands.RollSurprise(),
    "flee": commands.Break("fled"),
    "surrender": commands.Break("surrendered"),
    "reopen": commands.Reopen(),
}


class AnswerForm(FightForm):
    """The prompt card: a button, with a typed roll or the details of a move."""

    inches = Number("Inches", 0, MAX_INCHES)
    approach = Pick("Approach", choices=[("front", "From the front"), *APPROACHES])
    higher = Pick("Higher ground")
    charge = flag("Charging")
    roll = Number("Roll", -9999999, 9999999)

    def prepare(self) -> None:
        prompt, pause = self.state.prompt, self.moment.pause
        self.card = (
            cards.paused(self.combat, pause.ask, pause.rolls) if pause else cards.card(self.combat)
        )
        move = prompt if isinstance(prompt, prompts.Movement) else prompts.Movement(0)
        inches = prompt.inches if isinstance(prompt, prompts.Bombard) and not pause else move.inches
        if inches is None:
            self.drop("inches")
        else:
            self.fields["inches"].widget.attrs.update({"placeholder": inches, "data-digits": ""})
        if move.foe:
            mover, foe = self.combat.chosen([move.figure, move.foe])
            # Where nobody has it yet, "Neither" has nothing to take back.
            neither = ("" if move.higher in (None, "neither") else "neither", "Neither")
            self.offer("higher", [neither, ("mover", mover.label), ("foe", foe.label)])
            self.initial.update(approach=mover.order.approach, charge=mover.order.charge)
            self.initial["higher"] = move.higher
            if units.opposed(mover, foe):
                self.offer("approach", [("front", "From the front"), *UNIT_APPROACHES])
                self.drop("higher")
        else:
            self.drop("approach", "higher", "charge")

    def details(self) -> list[forms.BoundField]:
        return [field for field in self if field.name != "roll"]

    def full_clean(self) -> None:
        super().full_clean()
        if self.data.get("do") != "accept":
            self.errors.pop("roll", None)  # no other button reads it
        elif "roll" in self.errors:
            typed = str(self.data["roll"])[:20]
            self.errors.pop("roll")
            self.add_error(None, f"“{typed}” is not a roll. Type one number: {self.card.to_type}.")

    def action(self) -> Action:
        do, prompt = self.data["do"], self.state.prompt
        command = BUTTONS[do]
        typed = self.cleaned_data["roll"] if do == "accept" and self.card.dice else None
        if do == "accept" and typed is None and self.card.must_type:
            raise Refusal(f"Type {self.card.to_type}, or press r to have it rolled.")
        if self.moment.pause:
            if do not in ("accept", "roll"):
                raise Refusal("Finish this roll first, or undo it.")
            return Action(None, typed, roll_all=do == "roll", roll_next=do == "accept")
        if isinstance(prompt, prompts.Shot) and (typed is not None or do == "roll"):
            command = commands.Attack()
        elif isinstance(prompt, prompts.Movement):
            command = self._with_details(command)
        elif isinstance(prompt, prompts.Bombard) and do != "pass":
            shot = command if isinstance(command, commands.Attack) else commands.Attack()
            command = replace(shot, inches=self.cleaned_data["inches"])
        elif self.card.picks and do == "accept":
            move, _, aim = self.data.get("sword", "").partition(" ")
            command = commands.Attack(picks=prompts.Picks(move, aim, self.data.get("block")))
        return Action(command, typed, roll_all=do == "roll")

    def _with_details(self, command: commands.Command) -> commands.Command:
        details = {field.name: self.cleaned_data[field.name] for field in self.details()}
        match command:
            case commands.Accept():
                return commands.Move(**details)
            case commands.Move():
                return replace(command, **details)
            case commands.RunGroup(move):
                return commands.RunGroup(replace(move or commands.Move(), **details))
        return command


class AimForm(FightForm):
    submit = "Choose"
    wide = ("target", "whole_group")

    target = Pick("Target", coerce=int, required=True, widget=forms.Select({"size": 9}))
    band = Pick("Range")
    inches = Number("Or in inches", 0, MAX_INCHES)
    cover = Pick("Cover", coerce=int, choices=COVER)
    whole_group = flag("The whole group takes this target")

    def prepare(self) -> None:
        turn = self.state.prompt
        if not isinstance(turn, prompts.Aimed):
            raise Refusal("Nobody is choosing a target now.")
        figure = self.combat.figure(turn.figure)
        self.title = f"Target for {figure.label}"
        self.initial["target"] = turn.foe if isinstance(turn, prompts.Movement) else turn.target
        options = self.target_options(figure)
        if isinstance(turn, prompts.Blow | prompts.Fence):
            locked_with = {foe.key for foe in self.combat.locked_with(figure)}
            options.sort(key=lambda option: option[0] not in locked_with)
        self.offer("target", options)
        if len(self.combat.members(figure.group)) < 2 or isinstance(turn, prompts.Volley):
            self.drop("whole_group")
        if not isinstance(turn, prompts.Shot | prompts.Volley):
            self.drop("band", "inches", "cover")
            return
        self.initial["cover"] = turn.cover
        unstated = "As ordered" if self.state.distance is None else "By distance"
        self.offer("band", [("", unstated), *((band, band.title()) for band in BANDS)])

    def command(self) -> commands.Command:
        return commands.Aim(**{k: v for k, v in self.cleaned_data.items() if v is not None})


class SurpriseForm(FightForm):
    title = "Who is surprised?"
    wide = ("sides",)

    sides = Ticks("Surprised")

    def prepare(self) -> None:
        self.offer("sides", self.side_options())

    def command(self) -> commands.Command:
        return commands.SetSurprise(tuple(self.cleaned_data["sides"]))


class EndForm(FightForm):
    title = "End the fight here?"
    submit = "End the fight"

    def command(self) -> commands.Command:
        return commands.End()
