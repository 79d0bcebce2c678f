"""The number that a shot or blow needs (M1-M4), with the modifiers behind it."""

from ...core import heroes, riders
from ...core.combat import Combat
from ...model.prompts import AimFor, Modifier, Odds
from ...model.state import DEFAULT_ARMOR_CLASS, DEFAULT_WEAPON, Figure

DICE = "2d6"
PRONE_IN_PLATE = 7


def gap(combat: Combat, figure: Figure, foe: Figure) -> int:
    """How many classes the foe's weapon is above this figure's."""
    weapons = combat.rules.weapons
    own, foes = weapons[figure.weapon or DEFAULT_WEAPON], weapons[foe.weapon or DEFAULT_WEAPON]
    return foes.weapon_class - own.weapon_class


def armor(combat: Combat, figure: Figure) -> tuple[str, int]:
    """M3: the table's column, and what armor better than any column does to the roll."""
    armor_class = DEFAULT_ARMOR_CLASS if figure.armor_class is None else figure.armor_class
    rules = combat.rules
    if armor_class in rules.armor:
        return rules.armor[armor_class], 0
    best, worst = min(rules.armor), max(rules.armor)
    return rules.armor[min(max(armor_class, best), worst)], min(armor_class - best, 0)


def can_hit(combat: Combat, shooter: Figure, target: Figure, band: int) -> bool:
    aim_for = shooter.order.aim_for and riders.aim_for(shooter, target, in_melee=False)
    return _missile_row(combat, shooter, _column(combat, target, aim_for)[0])[band] is not None


def shot_odds(combat: Combat, shooter: Figure, target: Figure, band: int, cover: int) -> Odds:
    assert shooter.missile is not None
    aim_for = shooter.order.aim_for and riders.aim_for(shooter, target, in_melee=False)
    column, fine_armor = _column(combat, target, aim_for)
    # A shot allowed off the table takes the last number in the row, and -1 for each band past it.
    numbers = [each for each in _missile_row(combat, shooter, column)[: band + 1] if each]
    changes = modifiers(
        off_table=len(numbers) - 1 - band,
        fine_armor=fine_armor,
        cover=-cover,
        own=shooter.missile_modifier or 0,
    )
    return Odds(DICE, shooter.missile, column, numbers[-1], changes, aim_for=aim_for)


def blow_odds(combat: Combat, striker: Figure, target: Figure, rear: bool, parried: bool) -> Odds:
    name = striker.weapon or DEFAULT_WEAPON
    weapon = combat.rules.weapons[name]
    aim_for = striker.order.aim_for and riders.aim_for(striker, target, in_melee=True)
    column, fine_armor = _column(combat, target, aim_for) if aim_for else armor(combat, target)
    base = weapon.needs[column]
    prone = target.conditions and any(each.name == "prone" for each in target.conditions)
    finds_gap = prone and weapon.finds_gaps and column.startswith("plate")
    changes: tuple[Modifier, ...] = ()
    if finds_gap or fine_armor or rear or striker.melee_modifier:
        changes = modifiers(
            prone=max(base - PRONE_IN_PLATE, 0) if finds_gap else 0,
            fine_armor=fine_armor,
            rear=int(rear),
            own=striker.melee_modifier or 0,
        )
    if (striker.hd or striker.level) and not striker.tally.blows:
        changes += modifiers(capability=heroes.capability(combat.rules, striker).bonus)
    if striker.horse or target.horse or combat.state.units:
        changes += riders.modifiers(striker, target, combat.pair(striker, target))
    odds = Odds(DICE, name, column, base, changes, aim_for=aim_for)
    if not parried:
        return odds
    heavier_by = gap(combat, target, striker)
    parry = Modifier("parry", -1 if heavier_by >= 8 else -2)
    breaks_on = odds.needs if heavier_by >= 4 else None
    return Odds(DICE, name, column, base, (*changes, parry), breaks_on, aim_for=aim_for)


def horse_odds(combat: Combat, rider: Figure, target: Figure) -> Odds:
    name = riders.horse_attack(combat, rider)[1]
    column, fine_armor = armor(combat, target)
    base = combat.rules.weapons[name].needs[column]
    return Odds(DICE, name, column, base, modifiers(fine_armor=fine_armor), by_horse=True)


def _column(combat: Combat, target: Figure, aim_for: AimFor | None) -> tuple[str, int]:
    return (riders.horse_armor(target), 0) if aim_for == "horse" else armor(combat, target)


def _missile_row(combat: Combat, shooter: Figure, column: str) -> tuple[int | None, ...]:
    assert shooter.missile is not None
    return combat.rules.missiles[shooter.missile].needs[column]


def modifiers(**amounts: int) -> tuple[Modifier, ...]:
    if not any(amounts.values()):
        return ()
    return tuple(Modifier(reason, amount) for reason, amount in amounts.items() if amount)
