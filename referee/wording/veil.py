"""What the players see of a fight as it stands. A foe's field not named here is a secret."""

import re

from msgspec.structs import replace

from ..rules.core import riders
from ..rules.model import prompts
from ..rules.model.state import Condition, Figure, State
from .sight import Sight, in_order, stranger

# A foe's hit points are replaced by the number of one of these.
WOUNDS = ("down", "badly wounded", "wounded", "scratched", "unhurt")

_OF_THE_FIGHT = ("round", "step", "phase", "ended", "duel", "band", "distance", "units", "queue")
_OF_A_FOE = (
    "key", "side", "group", "status", "place",
    "armor_class", "weapon", "missile", "build", "armor_lost", "arm_lost",
    "horse", "barded", "dismounted", "engine", "crew", "troops",
)  # fmt: skip


def fight(state: State, sight: Sight) -> State:
    """The unseen are there, but hidden and nameless."""
    prompt, sides = state.prompt, sight.sides_seen()
    our_turn = isinstance(prompt, prompts.Turn) and sight.ours(prompt.figure)
    figures = in_order(_figure(each, sight) for each in state.figures.values())
    return State(
        sides={key: side for key, side in state.sides.items() if key in sides},
        figures={each.key: each for each in figures},
        engagements={
            key: pair
            for key, pair in state.engagements.items()
            if sight.seen(pair.attacker, pair.defender)
        },
        prompt=prompt if our_turn else prompts.Declarations(),
        **{name: getattr(state, name) for name in _OF_THE_FIGHT},
    )


def condition(each: Condition) -> Condition | None:
    """Any other word on a foe is the referee's reminder, and so is how long one lasts."""
    shows = each.out or each.name in (riders.PRONE, riders.STUNNED)
    return Condition(each.name, each.out) if shows else None


def weapon(name: str) -> str:
    """A foe's "silver dagger +1" is a dagger to look at."""
    return re.sub(r"^silver | [-+]\d+$", "", name)


def _figure(figure: Figure, sight: Sight) -> Figure:
    if not (sight.seen(figure.key) and figure.present):
        return stranger(figure.key)
    known = sight.names.state.figures[figure.key]
    if sight.ours(figure.key):
        aims = ("shoot", "close", "strike")
        astray = {aim: None for aim in aims if not sight.seen(getattr(figure.order, aim))}
        order = replace(figure.order, **astray)
        return replace(figure, name=known.name, number=known.number, alias=None, order=order)
    return Figure(
        name=known.name,
        number=known.number,
        hp=_wound(figure),
        max_hp=len(WOUNDS) - 1,
        conditions=tuple(filter(None, map(condition, figure.conditions))),
        **{field: getattr(figure, field) for field in _OF_A_FOE},
    )


def _wound(figure: Figure) -> int:
    if figure.hp <= 0 or figure.hp >= figure.max_hp:
        return 0 if figure.hp <= 0 else len(WOUNDS) - 1
    return -(-3 * figure.hp // figure.max_hp)
