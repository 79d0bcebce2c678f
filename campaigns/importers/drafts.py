"""A figure as the preview shows it: the text of each field, and what was said about it."""

from typing import Any

from django import forms
from msgspec import Struct, structs

from referee.forms.fields import HitPoints, Number, Text
from referee.forms.stats import StatsFields
from referee.rules.model import notation
from referee.rules.ruleset import Ruleset
from referee.wording.naming import singular

from ..roster.forms import MOST_POINTS

MAX_NOTES = 600
MAX_BAND = 100

# The fields of `Stats` that an import can fill.
RECORD = (
    *("character_class", "level", "armor_class", "hd", "move", "morale", "thac0", "attacks"),
    *("damage", "weapon", "missile", "missile_damage", "ammunition", "spells"),
)


class Remark(Struct, frozen=True, array_like=True):
    field: str
    text: str
    guess: bool  # otherwise a warning: something was not understood


class Draft(Struct, omit_defaults=True):
    where: str
    source: str
    cells: dict[str, str] = {}
    remarks: list[Remark] = []
    role: str = "monster"
    role_guessed: bool = True
    choice: str = ""  # "skip" a new figure, or "update" one that differs
    differed: bool = False  # and the referee has been shown so

    def guess(self, field: str, text: str) -> None:
        self.remarks.append(Remark(field, text, True))

    def warn(self, field: str, text: str) -> None:
        self.remarks.append(Remark(field, text, False))

    def note(self, text: str) -> None:
        notes = self.cells.get("notes", "")
        if text not in notes.split("; "):
            self.cells["notes"] = f"{notes}; {text}" if notes else text

    def correct(self, field: str, text: str) -> None:
        """The referee's word settles what was said about a field."""
        if text != self.cells.get(field, ""):
            self.cells[field] = text
            self.remarks = [each for each in self.remarks if each.field != field]

    def members(self) -> list["Draft"]:
        """One for each of a band that lists its hit points."""
        listed = self.cells.get("hit_points", "").split(", ")
        if len(listed) == 1:
            return [self]
        name = singular(self.cells.get("name", ""))
        return [
            structs.replace(
                self,
                cells=self.cells | {"name": name and f"{name[:56]} {number}", "hit_points": each},
                remarks=list(self.remarks),
            )
            for number, each in enumerate(listed, 1)
        ]


class Band(HitPoints):
    def clean(self, value: Any) -> tuple[str, ...]:
        listed = super().clean(value)
        if len(listed) > MAX_BAND:
            raise forms.ValidationError(f"A band lists hit points for up to {MAX_BAND} figures.")
        if any(dice.most + dice.bonus < 1 for dice in map(notation.parse, listed)):
            raise forms.ValidationError(
                "A figure needs at least 1 hit point. Give its full number."
            )
        return listed


class DraftFields(StatsFields):
    name = Text("Name")
    hit_points = Band("Hit points", 500)
    wounds = Number("Wounds", 0, notation.MAX_NUMBER)
    experience = Number("Experience", 0, MOST_POINTS)
    gold = Number("Gold", 0, MOST_POINTS)
    notes = Text("Notes", MAX_NOTES)


class Checker:
    """Puts cells through the app's own fields, so that an import has the limits of a form."""

    def __init__(self, rules: Ruleset) -> None:
        form = DraftFields()
        form.fit(rules)
        names = ("name", "hit_points", *RECORD, "wounds", "experience", "gold", "notes")
        self.fields: dict[str, forms.Field] = {name: form.fields[name] for name in names}

    def check(self, draft: Draft) -> tuple[dict[str, Any], dict[str, str]]:
        """The values, and the errors. Each good cell is rewritten in its usual form."""
        values: dict[str, Any] = dict.fromkeys(self.fields)
        errors = {}
        for name, text in draft.cells.items():
            try:
                value = self.fields[name].clean(text)
            except forms.ValidationError as error:
                errors[name] = " ".join(error.messages)
                continue
            values[name] = (", ".join(value) or None) if name == "hit_points" else value
            draft.cells[name] = "" if values[name] is None else str(values[name])
        return values, errors
