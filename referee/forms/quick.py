"""The quick entry line."""

from .. import quick_entry
from ..rules.model import commands
from .base import FightForm
from .fields import Text


class QuickForm(FightForm):
    q = Text("Quick entry", 1000, required=True)

    def command(self) -> commands.Command:
        return quick_entry.read(self.combat, self.cleaned_data["q"])
