"""Rolling a shot or blow, and the harm that it does (M1, M11, R16)."""

from typing import Literal

from msgspec.structs import replace

from .. import commands, notation, records
from ..combat import Combat, Outcome
from ..dice import Caption
from ..prompts import Attacking, Blow, Fence, Shot
from ..state import DEFAULT_DAMAGE, Figure, Stats
from .bouts import spend_blow


def attack(combat: Combat, prompt: Attacking, command: commands.Attack) -> Outcome:
    assert not isinstance(prompt, Fence)
    figure, target = combat.figure(prompt.figure), combat.figure(prompt.target)
    record = roll_to_hit(combat, prompt, command.verdict)
    if record.result == "hit":
        damage = _damage(combat, figure, target, record.doing, ask=bool(command.verdict))
        record = replace(record, damage=damage, outright=combat.house.hits_kill)
    combat.log(record)
    if isinstance(prompt, Blow):
        spend_blow(combat, figure)
    if record.result == "break":
        target.tally.weapon_broken = True
    harm(combat, target, record.damage)
    return "hurt" if record.damage else "unhurt"


def roll_to_hit(
    combat: Combat, prompt: Shot | Blow, verdict: Literal["hit", "miss"] | None
) -> records.Attacked:
    figure, odds = combat.figure(prompt.figure), prompt.odds
    doing: Literal["shoot", "strike"] = "shoot" if isinstance(prompt, Shot) else "strike"
    result: Literal["hit", "miss", "break"]
    if verdict:
        roll, result = None, verdict
    else:
        caption = Caption(doing, figure.side, figure.key, prompt.target)
        roll = combat.roll(notation.parse(odds.dice), caption)
        result = "break" if roll == odds.breaks_on else "hit" if roll >= odds.needs else "miss"
    band = prompt.band if isinstance(prompt, Shot) else None
    return records.Attacked(figure.key, prompt.target, doing, odds, result, roll, band=band)


def hit_points(stats: Stats) -> None:
    """They are rolled or stated, and owe nothing to the rest of the record."""


def harm(combat: Combat, figure: Figure, amount: int) -> None:
    figure.hp = max(figure.hp - amount, 0)


def _damage(combat: Combat, figure: Figure, target: Figure, doing: str, ask: bool) -> int:
    if combat.house.hits_kill:
        return max(target.hp, 1)
    dice = notation.parse(
        (figure.missile_damage if doing == "shoot" else figure.damage) or DEFAULT_DAMAGE
    )
    total = combat.roll(dice, Caption("damage", figure.side, figure.key, target.key), ask)
    # A penalty never turns a hit into nothing, though a record may say 0 outright.
    return max(total, 1 if dice.faces else 0)
