"""What stands in for the referee in a trial: shoot, close, fight, check morale."""

from referee.rules import engine
from referee.rules.actions import ammunition, missiles
from referee.rules.core import units
from referee.rules.core.combat import Combat
from referee.rules.model import commands, prompts
from referee.rules.model.state import Figure, Order

ACCEPT = commands.Accept()
ANSWERS: dict[type, commands.Command] = {prompts.Rout: commands.Break("fled")}  # other than that


def take_over(combat: Combat) -> None:
    """Make the picks that a person would, and fill in this round's orders."""
    state = combat.state
    if state.exchange and not state.exchange.defense:
        state.exchange.attack = None  # still secret, so it must not show in the figures
    if combat.rules.system == "duel":
        for side in state.sides.values():
            if side.picks == "person":
                engine.execute(combat, commands.CorrectSide(side.key, {"picks": "master"}))
    if state.round and not state.duel:
        declare(combat, first_round=True)


def declare(combat: Combat, first_round: bool) -> None:
    """The referee's own orders stand for the first round that a trial plays."""
    by_side: dict[int, list[Figure]] = {}
    for figure in combat.state.figures.values():
        if figure.hp <= 0 or figure.status:
            if figure.missile and not figure.tally.falling:
                _disarm(combat, figure)
        elif figure.standing and not (first_round and figure.order.stated):
            if (
                figure.ammunition == 0
                and figure.missile
                and not ammunition.can_shoot(combat, figure)
            ):
                _disarm(combat, figure)
            by_side.setdefault(figure.side, []).append(figure)
    for side, own in by_side.items():
        if foes := combat.foes(side):
            for index, figure in enumerate(own):
                figure.order = _order(combat, figure, foes[index * len(foes) // len(own)])


def _disarm(combat: Combat, figure: Figure) -> None:
    """Nobody comes back or finds more arrows in a trial, so its shot grid need not be kept."""
    figure.missile, figure.order, figure.forfeits = None, Order(), ()
    combat.fortune_changed(figure)


def _order(combat: Combat, figure: Figure, opposite: Figure) -> Order:
    """Unlike the orders that the engine assumes, these treat the party as any other side."""
    old = figure.order
    if old.close and not (old.parry or old.aim_for) and combat.locked(figure):
        return old  # it is simply fighting on
    foe = combat.state.figures.get(old.shoot or old.close or 0, opposite)
    if not foe.standing or foe.side == figure.side:
        foe = opposite
    if combat.state.units:
        foe = units.fitting_foe(combat, figure, foe)
    target = _target(combat, figure, foe)
    closes = not (target or (figure.engine and _guarded(combat, figure)))
    return Order(
        shoot=target,
        close=foe.key if closes else None,
        first_move=closes,
        second_move=closes,
        band=old.band,
        inches=old.inches,
        cover=old.cover,
        charge=old.charge,
        approach=old.approach,
        strike=old.strike,
        spread=True,
        stated=True,
    )


def _target(combat: Combat, figure: Figure, foe: Figure) -> int | None:
    """Whom it can shoot at: this foe, or failing that another."""
    if combat.locked(figure) or not ammunition.can_shoot(combat, figure):
        return None
    aim = missiles.legal_aim(combat, figure, foe)
    return aim.target if aim else None


def _guarded(combat: Combat, gun: Figure) -> bool:
    figures = combat.state.figures.values()
    return any(each.side == gun.side and each.standing and not each.engine for each in figures)
