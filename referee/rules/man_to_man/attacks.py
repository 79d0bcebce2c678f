"""Rolling a shot or blow, and the harm that it does (M1, M11, R16)."""

from typing import Literal

from .. import notation, records
from ..combat import Combat
from ..dice import Caption
from ..prompts import Blow, Shot
from ..state import DEFAULT_DAMAGE, Figure
from .bouts import spend_blow


def attack(combat: Combat, prompt: Shot | Blow, verdict: Literal["hit", "miss"] | None) -> bool:
    figure, target, odds = combat.figure(prompt.figure), combat.figure(prompt.target), prompt.odds
    doing: Literal["shoot", "strike"] = "shoot" if isinstance(prompt, Shot) else "strike"
    result: Literal["hit", "miss", "break"]
    if verdict:
        roll, result = None, verdict
    else:
        caption = Caption(doing, figure.side, figure.key, target.key)
        roll = combat.roll(notation.parse(odds.dice), caption)
        result = "break" if roll == odds.breaks_on else "hit" if roll >= odds.needs else "miss"
    damage = _damage(combat, figure, target, doing, ask=bool(verdict)) if result == "hit" else 0
    band = prompt.band if isinstance(prompt, Shot) else None
    outright = result == "hit" and combat.house.hits_kill
    combat.log(
        records.Attacked(figure.key, target.key, doing, odds, result, roll, damage, band, outright)
    )
    if isinstance(prompt, Blow):
        spend_blow(combat, figure)
    if result == "break":
        target.tally.weapon_broken = True
    harm(combat, target, damage)
    return damage > 0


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
