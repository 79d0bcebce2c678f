"""Reading a fight's past. Only the actions that stand are here; the undone count nowhere."""

from dataclasses import dataclass

import msgspec
from django.db.models import Q

from . import ledger
from .models import Fight
from .rules.model.commands import Command
from .rules.model.dice import Roll
from .rules.model.records import Line


@dataclass(frozen=True)
class Past:
    """One action. `ledger.at` gives the moment that it left."""

    entry: int
    command: Command | None
    rolls: list[Roll]
    lines: list[Line]


def actions(fight: Fight) -> list[Past]:
    """Oldest first, without those that only waited for a roll."""
    stored = ledger.standing(fight).values_list("id", "command", "dice", "lines")
    return [
        Past(entry, _COMMAND.decode(command), rolls(dice), ledger.read(lines))
        for entry, command, dice, lines in stored
        if lines != "[]"
    ]


def rolls(stored: str | bytes) -> list[Roll]:
    """Not the lots by which the app makes its picks in a duel, which nobody would roll."""
    return [each for each in _ROLLS.decode(stored) if each.caption.purpose != "picks"]


def recent_and_statuses(fight: Fight, recent: int) -> list[Line]:
    """The last few actions, after every earlier one that may have hidden or shown a figure."""
    entries = ledger.standing(fight)
    first = min(entries.reverse().values_list("id", flat=True)[:recent])
    wanted = Q(id__gte=first) | Q(lines__contains='"StatusSet"') | Q(lines__contains='"Copied"')
    stored = entries.filter(wanted).values_list("lines", flat=True)
    return [line for each in stored for line in ledger.read(each)]


_COMMAND: msgspec.json.Decoder[Command | None] = msgspec.json.Decoder(Command | None)
_ROLLS = msgspec.json.Decoder(list[Roll])
