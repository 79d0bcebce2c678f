"""Which attacks pass by the fight's own system: an engine's, and a unit's on a unit."""

from . import artillery, mass, units
from .prompts import Bombard, Clash, Volley
from .seam import Arm
from .state import Figure

BY_PROMPT: dict[type, Arm] = {Bombard: artillery, Volley: mass, Clash: mass}


def of(shooter: Figure, target: Figure) -> Arm | None:
    if shooter.engine:
        return artillery
    return mass if shooter.troops and units.opposed(shooter, target) else None
