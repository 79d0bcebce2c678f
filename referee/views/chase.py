"""The chase on one line: the pursuers, the gap, and the runners (U14)."""

from dataclasses import dataclass

from ..rules.actions import flight
from ..rules.core.combat import Combat
from ..rules.round.chase import GIVES_UP_PAST
from ..wording import terms


@dataclass(frozen=True)
class Chase:
    pursuers: str
    runners: str
    gap: int
    opening_gap: int
    share: int  # of the line that the gap takes up, in percent


def draw(combat: Combat) -> Chase | None:
    running = combat.state.flight
    if running is None or running.gap is None:
        return None
    full = max(running.gap, 2 * running.opening_gap, GIVES_UP_PAST + 1)
    return Chase(
        terms.figures(flight.pursuers(combat, running.side), most=3),
        terms.figures(flight.runners(combat), most=3),
        running.gap,
        running.opening_gap,
        100 * running.gap // full,
    )
