"""The two Movement steps, contact and withdrawal (R10, R12, R13), and mounting (C3)."""

from msgspec.structs import replace

from ..core import riders, space, units
from ..core.combat import Combat
from ..model import commands, records
from ..model.prompts import Movement
from ..model.state import Figure
from ..systems.mass import morale
from . import firing_schedule

CONTACT_INCHES = 3


def hindrances(combat: Combat, figure: Figure) -> list[str]:
    state = combat.state
    found = combat.restraints(figure)
    if state.phase != "main" or state.step not in (2, 4):
        found.append("not_movement")
    elif {"move", "withdraw"} & set(figure.tally.parts.get(state.step, ())):
        found.append("already_moved")
    if combat.locked(figure):
        found.append("locked")
    return found


def turn(combat: Combat, figure: Figure) -> Movement | None:
    order, tally = figure.order, figure.tally
    if order.saddle and riders.saddle_due(figure, order.saddle):
        reasons = hindrances(combat, figure)
        if reasons == ["locked"] and "withdraw" not in tally.waiting:
            tally.waiting += ("withdraw",)
            combat.log(records.Waits(figure.key, "withdraw"))
        return None if reasons else Movement(figure.key, saddle=True)
    # R13: a locked figure's order to close lapses.
    if (order.close and combat.locked(figure)) or combat.state.step not in order.moves:
        return None
    reasons = hindrances(combat, figure)
    if figure.troops and combat.clashing(figure) and figure is not combat.unit(figure)[0]:
        return None  # the first of them waits for them all
    if reasons == ["locked"] and not order.close and "withdraw" not in tally.waiting:
        tally.waiting += ("withdraw",)
        combat.log(records.Waits(figure.key, "withdraw"))
    elif reasons == ["casting"]:
        combat.log(records.Barred(figure.key, "move", "casting"))
    return None if reasons else prompt(combat, figure, order.close)


def prompt(combat: Combat, figure: Figure, toward: int | None) -> Movement:
    foe = combat.state.figures.get(toward or 0)
    if foe is None or not foe.standing:
        if combat.locked(figure):
            return withdrawal(figure)
        goes_somewhere = figure.place is not None and figure.order.heading
        return Movement(figure.key, inches=figure.rate if goes_somewhere else None)
    if figure.place is None or foe.place is None:
        last_move = combat.state.step >= max(figure.order.moves, default=0)
        return Movement(figure.key, foe.key, contact=last_move)
    gap = abs(foe.place - figure.place)
    inches = min(figure.rate, max(gap - 1, 0))
    return Movement(figure.key, foe.key, gap - inches <= CONTACT_INCHES, inches)


def withdrawal(figure: Figure) -> Movement:
    inches = None if figure.place is None else figure.rate
    return Movement(figure.key, inches=inches, withdrawal=True)


def movers(combat: Combat, movement: Movement) -> list[Figure]:
    """A unit goes as one, except to meet a foe that is no unit, or to leave one."""
    figure = combat.figure(movement.figure)
    if not figure.troops:
        return [figure]
    if movement.foe and not units.opposed(figure, combat.figure(movement.foe)):
        return [figure]
    alone = combat.locked(figure) and not combat.clashing(figure)
    return [figure] if alone else units.alike(combat, figure, hindrances)


def move(combat: Combat, movement: Movement, command: commands.Move) -> None:
    together = movers(combat, movement)
    figure, as_unit = together[0], len(together) > 1
    if movement.saddle or command.saddle:
        for each in [f for f in together if f.mounted == figure.mounted]:
            riders.change_seat(combat, each)
            firing_schedule.take_part(combat, each, "act" if movement.withdrawal else "move")
        return
    foe = combat.state.figures.get(movement.foe or 0)
    inches = movement.inches if command.inches is None else command.inches
    if inches is not None and inches > figure.rate:
        combat.forbid(["past_move"], figure)
    if figure.place is not None and inches:
        away = foe is None and (movement.withdrawal or figure.order.heading == "back")
        shift = inches * space.direction(combat, figure, foe, away)
        for each in together:
            each.place = (each.place or 0) + shift
    for each in together:
        firing_schedule.take_part(combat, each, "withdraw" if movement.withdrawal else "move")
        combat.release(each)
    # Into the order, so that what is said in step 2 still holds at contact in step 4.
    if command.charge is not None:
        figure.order = replace(figure.order, charge=command.charge)
    if command.approach:
        approach = None if command.approach == "front" else command.approach
        figure.order = replace(figure.order, approach=approach)
    if movement.withdrawal:
        combat.log(records.Withdrew(figure.key, inches, as_unit))
    elif _makes_contact(combat, figure, foe, movement, command):
        assert foe is not None
        _engage(combat, figure, foe, command)
    else:
        combat.log(records.Moved(figure.key, inches, movement.foe, as_unit))


def _makes_contact(
    combat: Combat, figure: Figure, foe: Figure | None, movement: Movement, command: commands.Move
) -> bool:
    # One who is out can be allowed to move, but holds nobody in melee (R12).
    if foe is None or not figure.standing:
        return False
    if figure.place is None or foe.place is None:
        return movement.contact if command.contact is None else command.contact
    near = abs(figure.place - foe.place) <= CONTACT_INCHES
    if command.contact and not near:
        combat.forbid(["too_far"], figure, foe)
    return near if command.contact is None else command.contact


def _engage(combat: Combat, figure: Figure, foe: Figure, command: commands.Move) -> None:
    order, pair = figure.order, combat.engage(figure, foe)
    pair.charge, pair.approach = order.charge, order.approach
    pair.higher = {"mover": figure.key, "foe": foe.key, None: None}[command.higher]
    how, as_units = (pair.charge, pair.approach, pair.higher), units.opposed(figure, foe)
    combat.log(records.Engaged(figure.key, foe.key, *how, unit=as_units))
    if pair.charge:
        morale.charged(combat, figure, foe)
    figure.order = replace(order, approach=None)
