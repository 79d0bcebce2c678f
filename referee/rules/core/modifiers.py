"""An attack, and the one place where its modifiers are gathered.

A system supplies the cell of its table. The prompt, the sheets and the forecast read the result.
"""

from msgspec import Struct

from ..model.prompts import AimFor, Modifier, Odds
from ..model.state import Engagement, Figure
from . import heroes, riders
from .combat import Combat

REAR = 1  # M9
PARRY, PARRY_AGAINST_MUCH_HEAVIER = -2, -1  # M10
MUCH_HEAVIER, HEAVY_ENOUGH_TO_BREAK = 8, 4  # weapon classes above the parrier's


class Attack(Struct):
    """Who attacks whom, and how."""

    attacker: Figure
    target: Figure
    shot: bool = False
    pair: Engagement | None = None  # the one in which a blow is struck
    aim_for: AimFor | None = None
    cover: int = 0
    by_horse: bool = False
    parried_by: int | None = None  # how many classes lighter the parrying weapon is


class Cell(Struct):
    """The number in a system's table, with the names of its row and column."""

    dice: str
    weapon: str
    armor: str
    number: int
    corrections: tuple[Modifier, ...] = ()  # for what the table has no row or column for
    table: str | None = None  # when it is not that of man-to-man


def shot(shooter: Figure, target: Figure, cover: int = 0) -> Attack:
    aim_for = shooter.order.aim_for and riders.aim_for(shooter, target, in_melee=False)
    return Attack(shooter, target, True, None, aim_for, cover)


def blow(striker: Figure, target: Figure, pair: Engagement | None) -> Attack:
    aim_for = striker.order.aim_for and riders.aim_for(striker, target, in_melee=True)
    return Attack(striker, target, False, pair, aim_for)


def odds(combat: Combat, attack: Attack, cell: Cell) -> Odds:
    """What the attack needs, and why."""
    found = cell.corrections + gather(combat, attack, cell)
    breaks_on = None
    if attack.parried_by is not None:
        if attack.parried_by >= HEAVY_ENOUGH_TO_BREAK:  # M11
            breaks_on = cell.number - sum(each.amount for each in found)
        parry = PARRY_AGAINST_MUCH_HEAVIER if attack.parried_by >= MUCH_HEAVIER else PARRY
        found += (Modifier("parry", parry),)
    how = cell.table, attack.aim_for, attack.by_horse
    return Odds(cell.dice, cell.weapon, cell.armor, cell.number, found, breaks_on, *how)


def gather(combat: Combat, attack: Attack, cell: Cell) -> tuple[Modifier, ...]:
    """All but the table's own corrections and a parry."""
    attacker = attack.attacker
    if attack.by_horse:
        return ()
    if attack.shot:
        return listed(cover=-attack.cover, own=attacker.missile_modifier or 0)
    if cell.table == "fantasy":  # C5: neither position nor horses count there
        return listed(own=attacker.melee_modifier or 0)
    return _of_a_blow(combat, attack, on_melee_table=cell.table is None)


def _of_a_blow(combat: Combat, attack: Attack, on_melee_table: bool) -> tuple[Modifier, ...]:
    striker, target, pair = attack.attacker, attack.target, attack.pair
    found: tuple[Modifier, ...] = ()
    if pair and pair.approach and taken_from_behind(pair, target):
        found += (Modifier("rear", REAR),)
    if striker.melee_modifier:
        found += (Modifier("own", striker.melee_modifier),)
    if on_melee_table and not striker.tally.blows and heroes.is_ranked(striker):
        found += listed(capability=heroes.capability(combat.rules, striker).bonus)
    if striker.horse or target.horse or combat.state.units:
        found += riders.modifiers(striker, target, pair)
    return found


def taken_from_behind(pair: Engagement, figure: Figure) -> bool:
    """M9: whether this figure is in the round in which it was attacked from the rear."""
    return pair.approach == "rear" and pair.rounds == 0 and figure.key == pair.defender


def listed(**amounts: int) -> tuple[Modifier, ...]:
    """One for each reason whose amount is not 0."""
    if not any(amounts.values()):
        return ()
    return tuple(Modifier(reason, amount) for reason, amount in amounts.items() if amount)
