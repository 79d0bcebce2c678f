"""The quick entry line."""

from .. import quick_entry
from ..quick_entry import kinds
from ..rules.model import commands
from .base import FightForm
from .fields import Text


class QuickForm(FightForm):
    q = Text("Quick entry", 1000, required=True)

    def prepare(self) -> None:
        self.bestiary = kinds.bestiary_of(self.moment.fight.campaign_id)

    def command(self) -> commands.Command:
        return quick_entry.read(self.with_dice(), self.cleaned_data["q"], self.bestiary)
