"""Rolling a shot or blow, and the harm that it does (M1, M11, R16, C3, C5)."""

from msgspec.structs import replace

from ...core import riders, space
from ...core.combat import Combat
from ...core.harm import Harm, deal
from ...core.protocols import Outcome
from ...model import commands, notation, records
from ...model.dice import Caption
from ...model.prompts import Attacking, Blow, Shot
from ...model.refusals import Refusal
from ...model.state import DEFAULT_DAMAGE, Figure, Stats
from . import fantasy
from .bouts import MOST_EXTRA_BLOWS, attacks, spend_blow


def attack(combat: Combat, prompt: Attacking, command: commands.Attack) -> Outcome:
    assert isinstance(prompt, (Blow, Shot))
    figure, target = combat.state.figures[prompt.figure], combat.state.figures[prompt.target]
    record = roll_to_hit(combat, prompt, command.verdict)
    ask = bool(command.verdict)  # whoever calls a hit has rolled real dice
    if isinstance(prompt, Blow):
        _spend(combat, prompt, figure, target)
    if record.result == "hit" and not record.odds.aim_for:
        harm = _harm(combat, figure, target, record, ask)
        hit = replace(record, outright=harm.outright)
        deal(combat, target, harm, lambda amount: replace(hit, damage=amount))
        return "hurt" if harm.amount else "unhurt"
    combat.log(record)
    if record.result == "break":
        target.tally.weapon_broken = True
    elif record.result == "drive":
        combat.log(records.DrivenBack(target.key, space.give(combat, [target], figure, 1)))
    elif record.result == "hit":
        _hit_rider_or_horse(combat, figure, target, record, ask)
    return "unhurt"


def _hit_rider_or_horse(
    combat: Combat, figure: Figure, rider: Figure, record: records.Attacked, ask: bool
) -> None:
    """C3."""
    if record.odds.aim_for == "unhorse":
        riders.throw(combat, figure, rider, ask)
    elif combat.house.hits_kill:
        riders.wound_horse(combat, figure, rider, riders.horse_hp(rider))
    else:
        amount = roll_damage(combat, figure, rider, _damage_dice(figure, record), ask)
        riders.wound_horse(combat, figure, rider, amount)


def roll_to_hit(
    combat: Combat, prompt: Shot | Blow, verdict: commands.Verdict | None
) -> records.Attacked:
    figure, odds = combat.state.figures[prompt.figure], prompt.odds
    band = None if isinstance(prompt, Blow) else prompt.band
    doing: records.Attacking = "shoot" if band else "strike"
    result: records.Result
    if verdict == "drive" and odds.table != fantasy.TABLE:
        raise Refusal("Only a blow on the Fantasy Combat Table drives a foe back.")
    if verdict:
        roll, result = None, verdict
    else:
        caption = Caption(doing, figure.side, figure.key, prompt.target)
        roll, needs = combat.roll(notation.parse(odds.dice), caption), odds.needs
        result = "break" if roll == odds.breaks_on else "hit" if roll >= needs else "miss"
        if roll == needs and odds.table == fantasy.TABLE:
            result = "drive"
    return records.Attacked(figure.key, prompt.target, doing, odds, result, roll, 0, band)


def hit_points(stats: Stats) -> None:
    """They are rolled or stated, and owe nothing to the rest of the record."""


def absorb(figure: Figure, amount: int) -> int:
    """Armor is in the roll, so it stops none of the damage."""
    return amount


def roll_damage(combat: Combat, figure: Figure, target: Figure, text: str | None, ask: bool) -> int:
    dice = notation.parse(text or DEFAULT_DAMAGE)
    total = combat.roll(dice, Caption("damage", figure.side, figure.key, target.key), ask)
    # A penalty never turns a hit into nothing, though a record may say 0 outright.
    return max(total, 1 if dice.faces else 0)


def _spend(combat: Combat, prompt: Blow, figure: Figure, target: Figure) -> None:
    if prompt.odds.by_horse:
        riders.spend_horse_blow(figure, target)
        return
    spend_blow(combat, figure)
    if prompt.odds.table == fantasy.TABLE:  # it takes the place of them all
        figure.tally.blows += attacks(combat, figure) + MOST_EXTRA_BLOWS


def _harm(
    combat: Combat, figure: Figure, target: Figure, record: records.Attacked, ask: bool
) -> Harm:
    source: commands.Source = "missile" if record.doing == "shoot" else "melee"
    rolls, kills = 1, combat.house.hits_kill
    if record.odds.table == fantasy.TABLE:
        rolls, kills = max(attacks(combat, figure), 1), not combat.house.fantasy_does_damage
    if kills:
        return Harm(max(target.hp, 1), source, outright=True)
    damage = 0
    for _ in range(rolls):
        damage += roll_damage(combat, figure, target, _damage_dice(figure, record), ask)
        if damage >= target.hp:
            break
    return Harm(damage, source)


def _damage_dice(figure: Figure, record: records.Attacked) -> str | None:
    if record.odds.by_horse:
        return None
    return figure.missile_damage if record.doing == "shoot" else figure.damage
