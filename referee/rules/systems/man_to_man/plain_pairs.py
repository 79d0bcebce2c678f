"""Fighting a pair out at one go, where nothing is to be asked between its blows.

`bouts` stops at every blow, and so must keep its place in a `Bout`. A forecast need not stop.
"""

from ...core import modifiers
from ...core.combat import Combat
from ...model import commands
from ...model.prompts import Blow
from ...model.state import Engagement, Figure
from .attacks import attack
from .bouts import blows_left, first_blow, may_fight
from .numbers import melee_odds

_ATTACK = commands.Attack()


def fight(combat: Combat) -> bool:
    """Those at the head of the queue, until somebody falls. Returns whether there were any."""
    state, fought = combat.state, False
    if not state.bout or state.bout.struck or state.bout.holding:
        return False
    while state.queue and not combat.orders_stale:
        if pair := state.engagements.get(state.queue[0]):
            one, other = state.figures[pair.attacker], state.figures[pair.defender]
            if pair.fantasy or pair.unnoticed or not (_is_plain(one) and _is_plain(other)):
                break
            state.bout, fought = None, True
            _trade_blows(combat, pair, one, other)
        del state.queue[0]
    return fought


def _is_plain(figure: Figure) -> bool:
    """Whether a miss by it or at it is only a blow spent, and a hit only a wound."""
    order = figure.order
    return not (figure.conditions or figure.routines or figure.horse or order.parry or order.strike)


def _trade_blows(combat: Combat, pair: Engagement, striker: Figure, target: Figure) -> None:
    """By turns, until both have struck all that they may, or one falls."""
    pair.holder = first_blow(combat, pair)[0]
    if pair.holder != striker.key:
        striker, target = target, striker
    left, foes_left = blows_left(combat, striker, target), blows_left(combat, target, striker)
    while (left > 0 or foes_left > 0) and not combat.orders_stale:
        if left > 0 and may_fight(combat, pair, striker):
            odds = melee_odds(combat, modifiers.blow(striker, target, pair))
            attack(combat, Blow(striker.key, target.key, odds, left), _ATTACK)
        striker, target, left, foes_left = target, striker, foes_left, left - 1
