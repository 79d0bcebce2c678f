"""A wandering table as the app has understood it."""

from typing import NamedTuple

from referee.rules.model import notation
from referee.rules.model.refusals import Refusal

from ..models import Campaign
from . import tables, wandering
from .bands import Band, Known


class Row(NamedTuple):
    line: wandering.Line
    chance: float  # in a hundred
    met: list[str]  # each known kind, with its number
    remarks: list[str]
    unknown: bool  # whether it names anyone whom the bestiary lacks


class Preview(NamedTuple):
    table: wandering.Table | None = None
    rows: tuple[Row, ...] = ()
    refusal: str = ""

    @property
    def unknown(self) -> list[str]:
        """The rolls of the lines that name no known monster."""
        return [each.line.label for each in self.rows if each.unknown]


def of(campaign: Campaign, text: str) -> Preview:
    if not text.strip():
        return Preview()
    try:
        table = wandering.parse(text)
    except Refusal as refusal:
        return Preview(refusal=str(refusal))
    known = tables.known(campaign)
    return Preview(table, tuple(_row(table, each, known) for each in table.lines))


def _row(table: wandering.Table, line: wandering.Line, known: Known) -> Row:
    matches = [(each, known.find(each.name)) for each in line.bands]
    met = [_worded(band, match.name) for band, match in matches if match]
    rolls = [each for each in line.rolls if table.line_for(each) is line]
    chance = 100 * sum(_chance_of(table.dice, each) for each in rolls)
    unknown = not met or len(met) < len(matches)
    return Row(line, chance, met, wandering.strangers(line, known), unknown)


def _worded(band: Band, name: str) -> str:
    return f"{name} ({band.number or 'as usual'})"


def _chance_of(dice: notation.Dice, roll: int) -> float:
    shown = roll - dice.bonus
    return notation.chance(dice, shown) - notation.chance(dice, shown + 1)
