"""Send an engine's attack, or a unit's on a unit, to its own rules and not to the system's."""

from ..core import units
from ..core.protocols import Arm
from ..model.prompts import Bombard, Clash, Volley
from ..model.state import Figure
from . import artillery, mass

BY_PROMPT: dict[type, Arm] = {Bombard: artillery, Volley: mass, Clash: mass}


def of(shooter: Figure, target: Figure) -> Arm | None:
    if shooter.engine:
        return artillery
    return mass if shooter.troops and units.opposed(shooter, target) else None
