"""A figure's turn: taking it, declining it, re-aiming it, or giving it out of order."""

from msgspec.structs import replace

from . import casualties, commands, deeds, missiles, movement, records, targets
from .combat import Combat
from .prompts import Aimed, Attacking, Blow, Deed, Fence, Movement, Shot, Turn
from .refusals import Refusal
from .state import Call, Doing, Figure


def doing(turn: Turn) -> Doing:
    match turn:
        case Shot():
            return "shoot"
        case Blow() | Fence():
            return "strike"
        case Movement():
            return "withdraw" if turn.withdrawal else "move"
        case Deed():
            return turn.kind


def attack(combat: Combat, turn: Attacking, command: commands.Attack) -> None:
    figure, target = combat.figure(turn.figure), combat.figure(turn.target)
    was_up = target.hp > 0
    outcome = combat.system.attack(combat, turn, command)
    if outcome == "unfinished":
        return
    combat.state.call = None
    if isinstance(turn, Shot):
        missiles.loose(combat, figure, turn)
    if outcome == "hurt":
        source: commands.Source = "missile" if isinstance(turn, Shot) else "melee"
        casualties.after_harm(combat, target, source, was_up)


def move(combat: Combat, turn: Movement, command: commands.Move) -> None:
    movement.move(combat, turn, command)
    combat.state.call = None


def perform(combat: Combat, turn: Deed, finished: bool = True) -> None:
    deeds.perform(combat, turn)
    combat.state.call = None if finished else Call(turn.figure, turn.kind, begun=True)


def decline(combat: Combat, turn: Turn) -> None:
    state, figure = combat.state, combat.figure(turn.figure)
    state.call = None
    if isinstance(turn, Deed) and turn.begun:
        return
    combat.log(records.Passed(figure.key, doing(turn)))
    if isinstance(turn, Blow | Fence):
        combat.system.hold_blows(combat, figure)
    elif isinstance(turn, Shot) and state.phase == "volley":
        missiles.hold(combat, figure)
    elif isinstance(turn, Movement) and state.phase == "main" and state.step in (2, 4):
        combat.dequeue(figure)
    elif state.phase == "main" and (state.step == 6 or (state.step, doing(turn)) == (3, "cast")):
        figure.tally.declined += (doing(turn),)


def aim(combat: Combat, turn: Aimed, command: commands.Aim) -> None:
    figure, target = combat.figure(turn.figure), _target(combat, turn.figure, command.target)
    reasons = targets.hindrances(figure, target)
    sticks = not reasons
    call: Call | None
    changes: dict[str, object]
    match turn:
        case Shot():
            call = missiles.aim_at(
                combat, figure, target, command.band, command.inches, command.cover
            )
            reasons += missiles.target_hindrances(combat, figure, target, call)
            changes = {"shoot": target.key, "cover": command.cover}
            if figure.place is None and (command.band or command.inches is not None):
                changes |= {"band": command.band, "inches": command.inches}
        case Blow() | Fence():
            reasons += combat.system.blow_hindrances(combat, figure, target)
            out_of_turn = reasons or combat.state.call or isinstance(turn, Fence)
            call = Call(figure.key, "strike", target.key) if out_of_turn else None
            changes = {"strike": target.key}
        case Movement():
            if turn.withdrawal:
                raise Refusal("A withdrawal has no target.")
            call = Call(figure.key, "move", target.key)
            changes = {"close": target.key, "heading": None}
    combat.forbid(reasons, figure, target)
    combat.log(records.Aimed(figure.key, target.key))
    combat.state.call = call
    if sticks:
        if command.whole_group:
            changes["spread"] = False
        for each in combat.members(figure.group) if command.whole_group else [figure]:
            if each.missile or not isinstance(turn, Shot):
                each.order = replace(each.order, **changes)


def call_up(combat: Combat, command: commands.CallUp) -> None:
    state, figure = combat.state, combat.figure(command.figure)
    if not state.round or state.ended:
        raise Refusal("Figures act only while the fight is under way.")
    target = None if command.target is None else _target(combat, figure.key, command.target)
    call = Call(figure.key, command.doing, command.target)
    if target is None and command.doing in ("shoot", "strike"):
        raise Refusal(f"Choose whom {figure.label} is to {command.doing}.")
    match command.doing, target:
        case "shoot", Figure() as foe:
            if figure.missile is None:
                raise Refusal(f"{figure.label} has no missile weapon.")
            call = missiles.aim_at(combat, figure, foe)
            reasons = _shot_hindrances(combat, figure)
            reasons += missiles.target_hindrances(combat, figure, foe, call)
        case "strike", Figure() as foe:
            reasons = combat.restraints(figure) + combat.system.blow_hindrances(combat, figure, foe)
            reasons.append("out_of_sequence" if combat.in_melee else "not_melee")
        case "move", _:
            reasons = movement.hindrances(combat, figure)
            if target and not target.standing:
                raise Refusal(f"{target.label} is out of the fight. Choose a standing target.")
        case "withdraw", _:
            reasons = combat.restraints(figure) + deeds.miscellaneous_hindrances(combat, figure)
        case "cast", _:
            reasons = deeds.spell_hindrances(combat, figure)
        case _:
            reasons = deeds.miscellaneous_hindrances(combat, figure)
    if target and command.doing in ("shoot", "strike", "move"):
        reasons += targets.hindrances(figure, target)
    if not reasons and _ahead_of_its_side(combat, figure):
        reasons.append("initiative")
    combat.forbid(dict.fromkeys(reasons), figure, target)
    state.call = call


def _shot_hindrances(combat: Combat, figure: Figure) -> list[str]:
    reasons = missiles.hindrances(combat, figure)
    if "shoot" in figure.tally.waiting and (combat.state.step, combat.state.phase) == (6, "main"):
        others = [reason for reason in reasons if reason != "locked"]
        if others != reasons:
            return others + deeds.miscellaneous_hindrances(combat, figure)
    return reasons + missiles.timing_hindrances(combat, figure)


def _ahead_of_its_side(combat: Combat, figure: Figure) -> bool:
    up = combat.state.prompt
    if not isinstance(up, Turn):
        return False
    return combat.precedence(figure)[0] > combat.precedence(combat.figure(up.figure))[0]


def _target(combat: Combat, figure: int, key: int) -> Figure:
    if key == figure:
        raise Refusal(f"{combat.figure(key).label} cannot be its own target.")
    return combat.figure(key)
