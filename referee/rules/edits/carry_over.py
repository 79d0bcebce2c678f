"""A prepared fight takes in what has befallen its characters since it was set up."""

from msgspec.structs import replace

from ..core.combat import Combat
from ..model import commands, records
from ..model.refusals import Refusal


def take_in(combat: Combat, command: commands.CarryOver) -> None:
    if combat.state.phase != "muster":
        raise Refusal("This fight has begun, so it keeps its figures as they were.")
    for key, changes in command.figures.items():
        figure = combat.figure(key)
        for field, value in changes.items():
            setattr(figure, field, value)
        if not figure.shoots:
            figure.order = replace(figure.order, shoot=None)
        combat.fortune_changed(figure)
    combat.log(records.CarriedOver(tuple(command.figures)))
