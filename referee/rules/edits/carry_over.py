"""A prepared fight takes in what has befallen its characters since it was set up."""

from typing import Any

from msgspec.structs import replace

from ..actions import effects
from ..core.combat import Combat
from ..model import commands, records
from ..model.refusals import Refusal
from ..model.state import Figure, Stats


def take_in(combat: Combat, command: commands.CarryOver) -> None:
    if combat.state.phase != "muster":
        raise Refusal("This fight has begun, so it keeps its figures as they were.")
    for key, changes in command.figures.items():
        typed = {field: Figure.typed(field, value) for field, value in changes.items()}
        _update(combat, combat.figure(key), typed)
    combat.log(records.CarriedOver(tuple(command.figures)))


def _update(combat: Combat, figure: Figure, changes: dict[str, Any]) -> None:
    status = changes.pop("status", figure.status)
    if figure.joined and "joined" not in changes:
        record = {field: changes[field] for field in Stats.__struct_fields__ if field in changes}
        figure.joined = replace(figure.joined, **record)
    for field, value in changes.items():
        setattr(figure, field, value)
    if not figure.shoots:
        figure.order = replace(figure.order, shoot=None)
    if status != figure.status:
        effects.set_status(combat, [figure], status)
    combat.fortune_changed(figure)
