"""The one way in which a figure loses hit points to an attack, a spell or a trap."""

from collections.abc import Callable

from msgspec import Struct

from ..model import records
from ..model.commands import Source
from ..model.state import Figure
from . import casualties
from .combat import Combat


class Harm(Struct):
    amount: int
    source: Source | None = None  # what it counts as for R11 and R15
    outright: bool = False  # it takes all the hit points, whatever the amount and the armor
    maims: bool = False  # it is a wound even if it takes none


def deal(
    combat: Combat, figure: Figure, harm: Harm, told: Callable[[int], records.Record] | None = None
) -> None:
    """Lower its hit points, and see to what follows.

    `told` makes the line for the log from the amount suffered, which comes before any fall.
    """
    was_up, amount = figure.hp > 0, harm.amount
    if told:
        combat.log(told(amount))
    if not (amount or harm.outright or harm.maims):
        return
    lost = figure.hp if harm.outright else min(combat.system.absorb(figure, amount), figure.hp)
    figure.hp -= lost
    casualties.after_harm(combat, figure, harm.source, was_up)
