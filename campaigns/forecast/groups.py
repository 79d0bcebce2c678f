"""Making a group larger or smaller, in a trial's own copy of the fight."""

from msgspec.structs import replace

from referee.rules import engine
from referee.rules.actions import orders
from referee.rules.core.combat import Combat
from referee.rules.model import commands
from referee.rules.model.state import Figure, Order, State


def strength(state: State, group: int | None, everyone: bool) -> list[Figure]:
    """The members who take part, which with `everyone` includes the hidden and unarrived."""
    return [
        each
        for each in state.figures.values()
        if each.group == group
        and (each.standing or (everyone and each.hp > 0 and each.status in ("hidden", "reserve")))
    ]


def resize(combat: Combat, members: list[Figure], size: int) -> None:
    if leaving := tuple(each.key for each in members[size:]):
        engine.execute(combat, commands.Affect(leaving, commands.SetStatus("removed")))
    elif size > len(members):
        _recruit(combat, members[0], size - len(members))


def _recruit(combat: Combat, model: Figure, count: int) -> None:
    """Unhurt copies of the model, where it stands, each with hit points of its own."""
    stats = model.record()
    stats = replace(stats, leader=False, armor_lost=0, arm_lost=False)
    hit_points = (model.hit_dice or str(model.max_hp),)
    add = commands.AddFigures(model.side, model.name, count, hit_points, stats, place=model.place)
    engine.execute(combat, add)
    recruits = list(combat.state.figures.values())[-count:]
    for recruit in recruits:
        recruit.group = model.group
    given = model.order
    orders.give(combat, recruits, Order(band=given.band, inches=given.inches))
