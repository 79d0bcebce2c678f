"""Morale checks (R17): offered, and never acted on unasked."""

from collections import Counter
from fractions import Fraction
from typing import Literal

from ..core import conditions
from ..core.combat import Combat
from ..model import records
from ..model.dice import Caption
from ..model.notation import TWO_D6
from ..model.prompts import Morale, Rout, UnitCheck
from ..model.state import DEFAULT_MORALE, Figure, Side
from ..systems.mass.morale import for_losses

Cause = Literal["losses", "leader"]
LOSSES = Fraction(1, 3)  # of a side, at which it checks


def prompt(combat: Combat) -> Morale | Rout | UnitCheck | None:
    if not (combat.morale_stale or combat.state.rout):
        return None
    if rout := tuple(key for key in combat.state.rout if combat.figure(key).standing):
        return Rout(combat.figure(rout[0]).side, rout)
    combat.state.rout = ()
    if combat.state.units and (tested := for_losses(combat)):
        return tested
    for side in combat.sides_in_order():
        if (figures := liable(combat, side)) and (causes := _causes(combat, side)):
            scores = Counter(present_score(combat, each) for each in figures)
            [(commonest, _)] = scores.most_common(1)
            return Morale(side.key, causes[0], commonest)
    combat.morale_stale = False
    return None


def score(figure: Figure) -> int:
    return DEFAULT_MORALE if figure.morale is None else figure.morale


def present_score(combat: Combat, figure: Figure) -> int:
    """With what its conditions add."""
    added = conditions.modifiers(combat.rules, figure, "morale")
    return score(figure) + sum(each.amount for each in added)


def check(combat: Combat, offer: Morale, waived: bool = False) -> None:
    """One roll serves the side, and each figure sets its own score against it."""
    side = combat.side(offer.side)
    side.morale_tested += tuple(_causes(combat, side))
    roll, failed = None, tuple[int, ...]()
    if not waived:
        roll = combat.roll(TWO_D6, Caption("morale", side.key))
        failed = tuple(f.key for f in liable(combat, side) if roll > present_score(combat, f))
    combat.state.rout = failed
    combat.log(records.MoraleChecked(side.key, roll, failed))


def liable(combat: Combat, side: Side) -> list[Figure]:
    """In the party only a figure with a morale score checks: a hireling, not a character."""
    return [
        each
        for each in combat.standing().values()
        if each.side == side.key and not each.troops
        if not (side.party and each.morale is None)
    ]


def _causes(combat: Combat, side: Side) -> list[Cause]:
    """Those that it has not been tested for."""
    causes: list[Cause] = []
    if "losses" not in side.morale_tested and _has_heavy_losses(combat, side):
        causes.append("losses")
    if "leader" not in side.morale_tested and _has_lost_a_leader(combat, side):
        causes.append("leader")
    return causes


def _has_heavy_losses(combat: Combat, side: Side) -> bool:
    """Units have a morale of their own, and count for nothing here."""
    standing = combat.standing()
    own = [f for f in combat.state.figures.values() if f.side == side.key and not f.troops]
    out = [each for each in own if each.key not in standing]
    lost = len([each for each in out if each.present])
    strength = len(own) - len(out) + lost
    return lost > 0 and lost * LOSSES.denominator >= strength * LOSSES.numerator


def _has_lost_a_leader(combat: Combat, side: Side) -> bool:
    leaders = [f for f in combat.state.figures.values() if f.leader and f.side == side.key]
    return any(each.present and not (each.standing or each.troops) for each in leaders)
