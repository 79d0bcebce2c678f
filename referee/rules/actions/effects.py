"""Damage, healing, conditions and leaving the fight, by a spell or by the referee's word."""

from functools import partial

from ..core.combat import Combat
from ..core.harm import Harm, deal
from ..model import commands, notation, records
from ..model.dice import Caption
from ..model.refusals import Refusal
from ..model.state import Condition, Figure, Status
from ..ruleset import MOVEMENT_STEPS
from . import firing_schedule

# Any other word is only a reminder, unless the referee says that it puts a figure out.
OUT_CONDITIONS = ("asleep", "held", "stunned", "paralyzed", "petrified", "unconscious", "out")
MAX_CONDITIONS = 12


def apply(combat: Combat, figures: list[Figure], effect: commands.Effect) -> None:
    was_out = [each for each in figures if not each.standing]
    match effect:
        case commands.Damage():
            amount, dice = _amount(combat, effect.amount, figures[0])
            for figure in figures:
                told = partial(records.Damaged, figure.key, dice=dice)
                deal(combat, figure, Harm(amount, effect.source), told)
        case commands.Heal():
            _raise_the_dead(combat, [each for each in figures if each.status == "dead"])
            amount, dice = _amount(combat, effect.amount, figures[0])
            for figure in figures:
                healed = max(min(amount, figure.max_hp - figure.hp), 0)
                figure.hp += healed
                combat.log(records.Healed(figure.key, healed, dice))
        case commands.SetCondition():
            _begin_condition(combat, figures, effect)
        case commands.EndCondition():
            _end_condition(combat, figures, effect.name.casefold())
        case commands.SetStatus():
            set_status(combat, figures, effect.status)
    for figure in figures:
        combat.fortune_changed(figure)
    combat.reconsider([each for each in was_out if each.standing])


def set_status(combat: Combat, figures: list[Figure], status: Status | None) -> None:
    for figure in figures:
        arrives = figure.status == "reserve" and status is None
        figure.status = status
        if status == "dead":
            figure.hp = 0
        if arrives:
            combat.space.bring_up(figure)
            arrive(combat, figure)
        combat.fortune_changed(figure)
    combat.log(records.StatusSet(tuple(each.key for each in figures), status))


def arrive(combat: Combat, figure: Figure) -> None:
    """R4: arriving in a Movement step counts as moving."""
    if combat.state.step in MOVEMENT_STEPS:
        firing_schedule.take_part(combat, figure, "move")


def expire_conditions(combat: Combat) -> None:
    now = combat.state.round, combat.state.step
    ending: dict[str, list[Figure]] = {}
    for figure in combat.afflicted():
        for condition in figure.conditions:
            if condition.until and condition.until <= now:
                ending.setdefault(condition.name, []).append(figure)
    for name, figures in ending.items():
        _end_condition(combat, figures, name)


def _raise_the_dead(combat: Combat, dead: list[Figure]) -> None:
    """Healing does nothing for them, unless the referee says that it does."""
    for figure in dead:
        combat.forbid(["dead"], figure)
    if dead:
        set_status(combat, dead, None)


def _amount(combat: Combat, text: str, first: Figure) -> tuple[int, str | None]:
    """Dice are rolled once for all the figures. With real dice, the referee gives a number."""
    dice = notation.parse(text)
    if not dice.faces and dice.bonus < 1:
        raise Refusal("The amount must be at least 1.")
    amount = max(combat.cup.roll(dice, Caption("effect", first.side), by_app=True), 1)
    return amount, str(dice) if dice.faces else None


def _begin_condition(combat: Combat, figures: list[Figure], effect: commands.SetCondition) -> None:
    state, name = combat.state, effect.name.casefold()
    until = (max(state.round, 1) + effect.rounds, state.step) if effect.rounds else None
    condition = Condition(name, name in OUT_CONDITIONS if effect.out is None else effect.out, until)
    for figure in figures:
        figure.conditions = (*(each for each in figure.conditions if each.name != name), condition)
        if len(figure.conditions) > MAX_CONDITIONS:
            raise Refusal(f"{figure.label} has {MAX_CONDITIONS} conditions, which is the limit.")
    combat.log(records.ConditionBegan(tuple(each.key for each in figures), condition))


def _end_condition(combat: Combat, figures: list[Figure], name: str) -> None:
    having = [f for f in figures if any(each.name == name for each in f.conditions)]
    if not having:
        raise Refusal(f"None of those figures is {name}.")
    for figure in having:
        figure.conditions = tuple(each for each in figure.conditions if each.name != name)
        combat.fortune_changed(figure)
    combat.log(records.ConditionEnded(tuple(each.key for each in having), name))
