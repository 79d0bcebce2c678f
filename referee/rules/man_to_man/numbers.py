"""The number that a shot or blow needs (M1-M4), with the modifiers behind it."""

from ..combat import Combat
from ..prompts import Modifier, Odds
from ..state import DEFAULT_ARMOR_CLASS, DEFAULT_WEAPON, Figure

DICE = "2d6"
PRONE_IN_PLATE = 7


def weapon_class(combat: Combat, figure: Figure) -> int:
    return combat.rules.weapons[figure.weapon or DEFAULT_WEAPON].weapon_class


def gap(combat: Combat, figure: Figure, foe: Figure) -> int:
    """How many classes the foe's weapon is above this figure's."""
    return weapon_class(combat, foe) - weapon_class(combat, figure)


def armor(combat: Combat, figure: Figure) -> tuple[str, int]:
    """M3: the table's column, and what armor better than any column does to the roll."""
    armor_class = DEFAULT_ARMOR_CLASS if figure.armor_class is None else figure.armor_class
    rules = combat.rules
    best, worst = min(rules.armor), max(rules.armor)
    return rules.armor[min(max(armor_class, best), worst)], min(armor_class - best, 0)


def can_hit(combat: Combat, shooter: Figure, target: Figure, band: int) -> bool:
    return _missile_row(combat, shooter, target)[band] is not None


def shot_odds(combat: Combat, shooter: Figure, target: Figure, band: int, cover: int) -> Odds:
    assert shooter.missile is not None
    column, fine_armor = armor(combat, target)
    # A shot allowed off the table takes the last number in the row, and -1 for each band past it.
    numbers = [each for each in _missile_row(combat, shooter, target)[: band + 1] if each]
    modifiers = _modifiers(
        off_table=len(numbers) - 1 - band,
        fine_armor=fine_armor,
        cover=-cover,
        own=shooter.missile_modifier or 0,
    )
    return Odds(DICE, shooter.missile, column, numbers[-1], modifiers)


def blow_odds(combat: Combat, striker: Figure, target: Figure, rear: bool, parried: bool) -> Odds:
    name = striker.weapon or DEFAULT_WEAPON
    weapon = combat.rules.weapons[name]
    column, fine_armor = armor(combat, target)
    base = weapon.needs[column]
    prone = any(condition.name == "prone" for condition in target.conditions)
    finds_gap = prone and weapon.finds_gaps and column.startswith("plate")
    modifiers = _modifiers(
        prone=max(base - PRONE_IN_PLATE, 0) if finds_gap else 0,
        fine_armor=fine_armor,
        rear=int(rear),
        own=striker.melee_modifier or 0,
    )
    odds = Odds(DICE, name, column, base, modifiers)
    if not parried:
        return odds
    heavier_by = gap(combat, target, striker)
    parry = Modifier("parry", -1 if heavier_by >= 8 else -2)
    breaks_on = odds.needs if heavier_by >= 4 else None
    return Odds(DICE, name, column, base, (*modifiers, parry), breaks_on)


def _missile_row(combat: Combat, shooter: Figure, target: Figure) -> tuple[int | None, ...]:
    assert shooter.missile is not None
    return combat.rules.missiles[shooter.missile].needs[armor(combat, target)[0]]


def _modifiers(**amounts: int) -> tuple[Modifier, ...]:
    return tuple(Modifier(reason, amount) for reason, amount in amounts.items() if amount)
