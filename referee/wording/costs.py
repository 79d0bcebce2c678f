"""What the orders of one action will cost in shots."""

from collections.abc import Iterable

from ..rules.core.combat import Combat
from ..rules.model import commands
from . import orders

MOST_TOLD = 3


def of(combat: Combat, declared: Iterable[commands.Declare]) -> str:
    """A sentence for each figure that shoots. Of a group, the first standing speaks for all."""
    by_group: dict[int, str] = {}
    given = [(each, one.order) for one in declared for each in combat.chosen(one.figures)]
    for figure, order in sorted(given, key=lambda pair: not pair[0].standing):
        if len(by_group) == MOST_TOLD:
            break
        if figure.group not in by_group and (cost := orders.cost(combat, figure, order)):
            by_group[figure.group] = cost
    return " ".join(by_group.values())
