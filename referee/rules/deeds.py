"""The Magic and Miscellaneous steps (R11, R13-R15)."""

from . import missiles, movement, quiver, records, riders, schedule
from .combat import Combat
from .prompts import Deed, Movement, Shot, Turn
from .state import Doing, Figure


def spell_hindrances(combat: Combat, figure: Figure) -> list[str]:
    state = combat.state
    if (state.step, state.phase) == (6, "main"):
        found = miscellaneous_hindrances(combat, figure)
    else:
        found = combat.restraints(figure, by_spell=False)
        if (state.step, state.phase) != (3, "main"):
            found.append("not_magic")
        if combat.locked(figure):
            found.append("locked")
    if not figure.order.spell:
        found.append("late_spell")
    if figure.tally.spell:
        found.append("disrupted" if figure.tally.spell == "disrupted" else "already_cast")
    return found


def miscellaneous_hindrances(combat: Combat, figure: Figure) -> list[str]:
    state, tally = combat.state, figure.tally
    found = combat.restraints(figure, by_spell=False)
    if (state.step, state.phase) != (6, "main"):
        found.append("not_miscellaneous")
    if 6 in tally.parts:
        found.append("one_action")
    if tally.melee_wound:
        found.append("melee_wound")
    if combat.house.miscellaneous_only_if_idle and _acted(figure):
        found.append("acted_earlier")
    return found


def magic_turn(combat: Combat, figure: Figure) -> Deed | None:
    if not figure.order.spell or "cast" in figure.tally.declined:
        return None
    reasons = spell_hindrances(combat, figure)
    if reasons == ["locked"] and "cast" not in figure.tally.waiting:
        figure.tally.waiting += ("cast",)
        combat.log(records.Waits(figure.key, "cast"))
    return None if reasons else Deed(figure.key, "cast")


def miscellaneous_turn(combat: Combat, figure: Figure) -> Turn | None:
    offer = _offer(combat, figure)
    if offer is None:
        return None
    doing, prompt = offer
    reasons = miscellaneous_hindrances(combat, figure)
    if reasons and reasons[0] in ("melee_wound", "acted_earlier") and doing != "shoot":
        combat.log(records.Barred(figure.key, doing, reasons[0]))
    return None if reasons else prompt


def perform(combat: Combat, deed: Deed) -> None:
    if deed.begun:
        return
    figure = combat.figure(deed.figure)
    if deed.kind == "cast":
        figure.tally.spell = "cast"
    what = figure.order.spell if deed.kind == "cast" else figure.order.misc
    schedule.take_part(combat, figure, deed.kind)
    combat.log(records.Performed(figure.key, deed.kind, what))


def _offer(combat: Combat, figure: Figure) -> tuple[Doing, Turn] | None:
    """R14's order: the waiting spell, the declared action, the withdrawal, the shot."""
    order, tally = figure.order, figure.tally
    if order.spell and not tally.spell and "cast" not in tally.declined:
        return "cast", Deed(figure.key, "cast")
    if order.misc and "act" not in tally.declined:
        return "act", Deed(figure.key, "act")
    if not tally.waiting or not combat.locked(figure) or combat.restraints(figure):
        return None
    waiting = set(tally.waiting) - set(tally.declined)
    if "withdraw" in waiting and riders.saddle_due(figure, order.saddle):
        return "withdraw", Movement(figure.key, withdrawal=True, saddle=True)
    if "withdraw" in waiting:
        return "withdraw", movement.withdrawal(figure)
    if "shoot" in waiting and not combat.clashing(figure) and quiver.can_shoot(combat, figure):
        shot = missiles.ordered_shot(combat, figure)
        return ("shoot", shot) if isinstance(shot, Shot) else None
    return None


def _acted(figure: Figure) -> bool:
    tally = figure.tally
    # Merely standing locked is a part in step 5, but it is no action.
    other_part = any(step not in (5, 6) for step in tally.parts)
    return other_part or tally.blows > 0 or schedule.FIRED in tally.boxes.values()
