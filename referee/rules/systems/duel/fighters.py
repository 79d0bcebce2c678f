"""A figure with a build: its wounds (D5, D6), and how missiles treat it (D10)."""

from msgspec.structs import replace

from ...core.combat import Combat
from ...model import records
from ...model.dice import Caption
from ...model.notation import D6
from ...model.prompts import Odds
from ...model.state import Figure, Stats
from .. import man_to_man
from . import builds
from .builds import Build
from .chart import LEFT_ARM, Fighter

_ARMOR_CLASS = (9, 7, 7, 5, 5, 3)  # by starting ARMOR; a shield is one better


def build(stats: Stats) -> Build:
    return builds.parse(stats.build) if stats.build else builds.USUAL


def hit_points(stats: Stats) -> int:
    return build(stats).hits


def armor_left(figure: Figure) -> int:
    return max(build(figure).armor - figure.armor_lost, 0)


def fighter(figure: Figure) -> Fighter:
    # HITS past any build's, set by the referee, would only make the solver slow.
    points = min(figure.hp + armor_left(figure), 4 * builds.MOST_POINTS) if figure.hp > 0 else 0
    whole = Fighter.fresh(build(figure))._replace(points=points)
    return whole.maimed() if figure.arm_lost else whole


def harm(combat: Combat, figure: Figure, amount: int) -> None:
    absorbed = min(amount, armor_left(figure))
    figure.armor_lost += absorbed
    figure.hp = max(figure.hp - (amount - absorbed), 0)


def wound(combat: Combat, attacker: Figure, target: Figure, dice: int, ask: bool) -> None:
    """Roll the damage die by die, stopping when HITS run out."""
    caption = Caption("wound", attacker.side, attacker.key, target.key)
    rolls: list[int] = []
    had_arm, had_armor, had_hits = not target.arm_lost, armor_left(target), target.hp
    while len(rolls) < dice and (target.hp > 0 or not rolls):
        rolls.append(combat.roll(D6, caption, ask))
        if rolls[-1] == LEFT_ARM and not target.arm_lost:
            target.arm_lost = True
        else:
            harm(combat, target, 1)
    arm, armor_lost = had_arm and target.arm_lost, had_armor - armor_left(target)
    combat.log(records.Wounded(target.key, tuple(rolls), arm, armor_lost, had_hits - target.hp))


def armor(combat: Combat, figure: Figure) -> tuple[str, int]:
    return man_to_man.armor(combat, _as_target(figure))


def can_hit(combat: Combat, shooter: Figure, target: Figure, band: int) -> bool:
    return man_to_man.can_hit(combat, shooter, _as_target(target), band)


def shot_odds(combat: Combat, shooter: Figure, target: Figure, band: int, cover: int) -> Odds:
    return man_to_man.shot_odds(combat, shooter, _as_target(target), band, cover)


def _as_target(figure: Figure) -> Figure:
    own = build(figure)
    shield = own.shield and not figure.arm_lost
    return replace(figure, armor_class=_ARMOR_CLASS[own.armor] - shield)
