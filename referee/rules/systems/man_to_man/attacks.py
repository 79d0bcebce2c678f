"""Rolling a shot or blow, and the harm that it does (M1, M11, R16, C3, C5)."""

from msgspec.structs import replace

from ...core import heroes, riders, space
from ...core.combat import Combat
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
    record, ask = roll_to_hit(combat, prompt, command.verdict), bool(command.verdict)
    if isinstance(prompt, Blow):
        _spend(combat, prompt, figure, target)
    if record.result == "hit" and not record.odds.aim_for:
        record = _with_damage(combat, figure, target, record, ask)
    combat.log(record)
    if record.result == "miss":
        return "unhurt"
    if record.result == "break":
        target.tally.weapon_broken = True
    elif record.result == "drive":
        combat.log(records.DrivenBack(target.key, space.give(combat, [target], figure, 1)))
    elif record.odds.aim_for == "unhorse":
        riders.throw(combat, figure, target, ask)
    elif record.odds.aim_for == "horse":
        amount = riders.horse_hp(target)
        if not combat.house.hits_kill:
            amount = roll_damage(combat, figure, target, _damage_dice(figure, record), ask)
        riders.wound_horse(combat, figure, target, amount)
    harm(combat, target, record.damage)
    return "hurt" if record.damage else "unhurt"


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


def harm(combat: Combat, figure: Figure, amount: int) -> None:
    figure.hp = max(figure.hp - amount, 0)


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


def _with_damage(
    combat: Combat, figure: Figure, target: Figure, record: records.Attacked, ask: bool
) -> records.Attacked:
    fantastic = record.odds.table == fantasy.TABLE
    if not combat.house.fantasy_does_damage if fantastic else combat.house.hits_kill:
        return replace(record, damage=max(target.hp, 1), outright=True)
    damage = 0
    for _ in range(max(heroes.capability(combat.rules, figure).attacks, 1) if fantastic else 1):
        damage += roll_damage(combat, figure, target, _damage_dice(figure, record), ask)
        if damage >= target.hp:
            break
    return replace(record, damage=damage)


def _damage_dice(figure: Figure, record: records.Attacked) -> str | None:
    if record.odds.by_horse:
        return None
    return figure.missile_damage if record.doing == "shoot" else figure.damage
