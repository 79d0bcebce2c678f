"""An entry's form: a monster's record, and what running a dungeon asks of it."""

from typing import Any

from referee.forms.fields import DiceText, Number, Pick
from referee.forms.figures import INTELLIGENCE
from referee.rules.edits.checks import MOST_LEVELS, check_magic
from referee.rules.model.refusals import Refusal
from referee.rules.model.stats import Stats

from ..models import Character
from ..roster.forms import MonsterForm


class EntryForm(MonsterForm):
    dungeon_level = Number("Dungeon level", 1, MOST_LEVELS)
    appearing = DiceText("Number appearing", 20, hint="2d4")
    surprises_on = Number("Surprises on 1 to", 0, 6, hint="2")
    width = Number("Places in a rank", 1, 20, hint="1")
    intelligence = Pick("Intelligence", choices=INTELLIGENCE)
    experience_value = Number("Experience value", 0, 9_999_999, hint="by hit dice")

    def __init__(self, character: Character, data: Any = None) -> None:
        super().__init__(character, data)
        own = [name for name in self.declared_fields if name not in MonsterForm.declared_fields]
        self.folded = (*self.folded, *own)

    def clean_appearing(self) -> str | None:
        dice: str | None = self.cleaned_data["appearing"]
        try:
            check_magic(Stats(appearing=dice))
        except Refusal as refusal:
            self.add_error("appearing", str(refusal))
        return dice
