"""Which way a figure goes along the line, when distance is tracked."""

from ..model.state import Figure
from .combat import Combat


def direction(combat: Combat, figure: Figure, foe: Figure | None, away: bool) -> int:
    """Toward or away from this foe, or else the nearest."""
    here = figure.place or 0
    if foe is None:
        foes = combat.foes(figure.side)
        foe = min(foes, key=lambda each: abs((each.place or 0) - here), default=None)
    gap = (foe.place or 0) - here if foe else 0
    # With nothing to go by, the first side faces up the line and the others down it.
    facing = 1 if gap > 0 or (gap == 0 and figure.side == min(combat.state.sides)) else -1
    return -facing if away else facing


def give(combat: Combat, figures: list[Figure], foe: Figure | None, moves: float) -> int | None:
    """Force these figures back, and out of their locks. Returns the inches, where they count."""
    first = figures[0]
    inches = round(first.rate * moves)
    way = direction(combat, first, foe, away=True)
    for figure in figures:
        combat.release(figure)
        if figure.place is not None:
            figure.place += inches * way
    return None if first.place is None else inches
