"""The two Movement steps, contact and withdrawal (R10, R12, R13), with or without distance."""

from msgspec.structs import replace

from . import commands, records, schedule
from .combat import Combat
from .prompts import Movement
from .state import Figure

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
    if combat.state.step not in order.moves:
        return None
    reasons = hindrances(combat, figure)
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


def move(combat: Combat, movement: Movement, command: commands.Move) -> None:
    figure = combat.figure(movement.figure)
    foe = combat.state.figures.get(movement.foe or 0)
    inches = movement.inches if command.inches is None else command.inches
    if inches is not None and inches > figure.rate:
        combat.forbid(["past_move"], figure)
    if figure.place is not None and inches:
        figure.place += inches * _direction(combat, figure, foe, movement.withdrawal)
    schedule.take_part(combat, figure, "withdraw" if movement.withdrawal else "move")
    combat.release(figure)
    # Into the order, so that what is said in step 2 still holds at contact in step 4.
    if command.charge is not None:
        figure.order = replace(figure.order, charge=command.charge)
    if command.approach:
        approach = None if command.approach == "front" else command.approach
        figure.order = replace(figure.order, approach=approach)
    if movement.withdrawal:
        combat.log(records.Withdrew(figure.key, inches))
    elif _makes_contact(combat, figure, foe, movement, command):
        assert foe is not None
        _engage(combat, figure, foe, command)
    else:
        combat.log(records.Moved(figure.key, inches, movement.foe))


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
    combat.log(records.Engaged(figure.key, foe.key, pair.charge, pair.approach, pair.higher))
    figure.order = replace(order, approach=None)


def _direction(combat: Combat, figure: Figure, foe: Figure | None, withdrawal: bool) -> int:
    here = figure.place or 0
    away = foe is None and (withdrawal or figure.order.heading == "back")
    if foe is None:
        foes = combat.foes(figure.side)
        foe = min(foes, key=lambda each: abs((each.place or 0) - here), default=None)
    gap = (foe.place or 0) - here if foe else 0
    # With nothing to go by, the first side faces up the line and the others down it.
    facing = 1 if gap > 0 or (gap == 0 and figure.side == min(combat.state.sides)) else -1
    return -facing if away else facing
