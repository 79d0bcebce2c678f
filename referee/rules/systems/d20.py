"""The d20 alternative (C6), as a resolution system for the round. Harm is as in man-to-man."""

from ..core import heroes, riders
from ..core.combat import Combat
from ..model import hit_dice
from ..model.prompts import AimFor, Blow, Odds
from ..model.state import DEFAULT_ARMOR_CLASS, DEFAULT_WEAPON, Engagement, Figure, Stats
from ..ruleset import Table
from .man_to_man import armor, attack, end_melee, harm, hit_points
from .man_to_man.bouts import out_of_reach, taken_from_behind
from .man_to_man.numbers import modifiers

__all__ = [
    "armor", "attack", "blow", "blow_hindrances", "can_hit", "end_melee", "harm", "hit_points",
    "hold_blows", "melee_queue", "next_blow", "shot_odds",
]  # fmt: skip

DICE = "1d20"
LEVELS_A_STEP = {"fighter": 3, "cleric": 4, "magic_user": 5}
MOST_HIT_DICE = (1, 1.5, 3, 4, 6, 8.5, 10.5)  # in each column but the last; a plus is half a die
RANGE_BONUS = (2, 1, 0, -1)  # the last is for a shot allowed beyond its range
HORSE_ARMOR_CLASS, BARDED_ARMOR_CLASS = 7, 5


def can_hit(combat: Combat, shooter: Figure, target: Figure, band: int) -> bool:
    """These tables have no blank cell."""
    return True


def shot_odds(combat: Combat, shooter: Figure, target: Figure, band: int, cover: int) -> Odds:
    assert shooter.missile is not None
    aim_for = riders.aim_for(shooter, target, in_melee=False)
    table, base, armor_class, finer = _look_up(combat, shooter, target, aim_for)
    own = shooter.missile_modifier or 0
    changes = modifiers(range=RANGE_BONUS[band], fine_armor=finer, cover=-cover, own=own)
    return Odds(DICE, shooter.missile, armor_class, base, changes, table=table, aim_for=aim_for)


def melee_queue(combat: Combat) -> list[int]:
    """Each pair comes up twice, once for each of its figures, by initiative."""
    turns = [
        (combat.precedence(combat.figure(key)), pair.key)
        for pair in combat.state.engagements.values()
        for key in (pair.attacker, pair.defender)
    ]
    return [key for _, key in sorted(turns)]


def next_blow(combat: Combat) -> Blow | None:
    queue = combat.state.queue
    while queue:
        if pair := combat.state.engagements.get(queue[0]):
            figures = sorted(combat.chosen([pair.attacker, pair.defender]), key=combat.precedence)
            for striker in figures[:1] if queue.count(pair.key) > 1 else figures:
                if prompt := _blow_in(combat, pair, striker):
                    return prompt
        del queue[0]
    return None


def blow(combat: Combat, striker: Figure, target: Figure, by_horse: bool = False) -> Blow:
    pair = combat.pair(striker, target)
    if by_horse:
        horse = Stats(hd=riders.HIT_DICE[striker.steed or "light"])
        table, base, armor_class, finer = _look_up(combat, horse, target, None)
        changes = modifiers(fine_armor=finer)
        odds = Odds(DICE, "hooves", armor_class, base, changes, table=table, by_horse=True)
        left = riders.horse_blows_left(combat, pair, striker, target) if pair else 1
        return Blow(striker.key, target.key, odds, max(left, 1))
    aim_for = riders.aim_for(striker, target, in_melee=True)
    table, base, armor_class, finer = _look_up(combat, striker, target, aim_for)
    rear = pair is not None and taken_from_behind(pair, target)
    changes = modifiers(fine_armor=finer, rear=int(rear), own=striker.melee_modifier or 0)
    changes += riders.modifiers(striker, target, pair)
    weapon = striker.weapon or DEFAULT_WEAPON
    odds = Odds(DICE, weapon, armor_class, base, changes, table=table, aim_for=aim_for)
    return Blow(striker.key, target.key, odds, max(_blows_left(striker), 1))


def blow_hindrances(combat: Combat, striker: Figure, target: Figure) -> list[str]:
    if found := out_of_reach(combat, striker, target):
        return found
    return [] if _blows_left(striker) > 0 else ["no_blows"]


def hold_blows(combat: Combat, striker: Figure) -> None:
    striker.tally.holding = True


def column(stats: Stats) -> tuple[str, int]:
    """The table that it attacks on, and which of its columns, counting from 0."""
    if stats.level and (kind := heroes.fights_as(stats.character_class)):
        return "d20_men", (stats.level - 1) // LEVELS_A_STEP[kind]
    if not stats.hd:
        return "d20_men", 0
    dice = hit_dice.parse(stats.hd)
    return "d20_monsters", sum(dice.count + (dice.bonus > 0) / 2 > most for most in MOST_HIT_DICE)


def _look_up(
    combat: Combat, stats: Stats, target: Figure, aim_for: AimFor | None
) -> tuple[str, int, str, int]:
    """The table, its number, the armor, and what armor better than any row does to the roll."""
    armor_class = DEFAULT_ARMOR_CLASS if target.armor_class is None else target.armor_class
    if aim_for == "horse":
        armor_class = BARDED_ARMOR_CLASS if target.barded else HORSE_ARMOR_CLASS
    if stats.thac0 is not None:
        return "thac0", stats.thac0 - armor_class, f"AC {armor_class}", 0
    name, index = column(stats)
    row = _nearest(combat.rules.table(name), armor_class)
    listed, *numbers = map(int, row.values())
    number = numbers[min(index, len(numbers) - 1)]
    return name, number, f"AC {armor_class}", min(armor_class - listed, 0)


def _nearest(table: Table, armor_class: int) -> dict[str, str]:
    return min(table, key=lambda row: abs(int(row["armor_class"]) - armor_class))


def _blow_in(combat: Combat, pair: Engagement, striker: Figure) -> Blow | None:
    foe = target = combat.figure(pair.other(striker.key))
    sent_at = combat.state.figures.get(striker.order.strike or 0)
    if sent_at and not blow_hindrances(combat, striker, sent_at):
        target = sent_at
    hindered = combat.restraints(striker) or blow_hindrances(combat, striker, target)
    if not (hindered or striker.tally.holding):
        return blow(combat, striker, target)
    if riders.horse_blows_left(combat, pair, striker, foe) > 0:
        return blow(combat, striker, foe, by_horse=True)
    return None


def _blows_left(figure: Figure) -> int:
    """Level and hit dice are in the table's number, so they give no more blows."""
    return (1 if figure.attacks is None else figure.attacks) - figure.tally.blows
