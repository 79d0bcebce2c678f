"""Giving several figures their orders as one action, where each may have a different one."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from .rules.core import targets
from .rules.core.combat import Combat
from .rules.model import commands
from .rules.model.state import Figure, Order

TARGETS = ("shoot", "close")  # the parts of an order that can be spread over several foes


def addressed(figures: Sequence[Figure]) -> list[Figure]:
    """Those of several that an order is meant for: not the fallen, nor those who have left."""
    there = [f for f in figures if f.hp > 0 and f.status in (None, "hidden", "reserve")]
    return there or list(figures)


def declare(
    combat: Combat, orders: dict[int, Order], named: Collection[str] = ()
) -> commands.Declare | commands.Several:
    """`orders` are by figure. `named` lists the targets that were just given to them all."""
    first, *others = orders.values()
    if all(each == first for each in others) and not _has_own_targets(first, named):
        return commands.Declare(tuple(orders), first)
    for part in named:
        orders = _spread(combat, orders, part)
    alike: dict[tuple[Order, int | None], list[int]] = {}
    for key, order in orders.items():
        # Declared together, they would have their targets dealt out again.
        apart = key if _has_own_targets(order, ()) else None
        alike.setdefault((order, apart), []).append(key)
    declared = tuple(commands.Declare(tuple(keys), order) for (order, _), keys in alike.items())
    return declared[0] if len(declared) == 1 else commands.Several(declared)


def declarations(command: commands.Command) -> list[commands.Declare]:
    parts = command.commands if isinstance(command, commands.Several) else (command,)
    return [each for each in parts if isinstance(each, commands.Declare)]


def _has_own_targets(order: Order, named: Collection[str]) -> bool:
    return order.spread and any(getattr(order, part) for part in TARGETS if part not in named)


def _spread(combat: Combat, orders: dict[int, Order], part: str) -> dict[int, Order]:
    """Deal a target's companions out among those whose orders spread from it."""
    by_target: dict[int, list[int]] = {}
    for key, order in orders.items():
        if order.spread and (target := getattr(order, part)):
            by_target.setdefault(target, []).append(key)
    dealt = dict(orders)
    for target, keys in by_target.items():
        foes = targets.spread_over(combat, combat.figure(keys[0]), combat.figure(target))
        for index, key in enumerate(keys):
            dealt[key] = replace(orders[key], **{part: foes[index % len(foes)].key})
    return dealt
