"""Where a forecast starts from, and what it leaves out."""

from collections.abc import Callable, Iterable

from referee.rules.core import riders
from referee.rules.model.state import Figure, State
from referee.wording import terms

from . import trials

_MOST_NAMED = 8


def obstacle(state: State) -> str | None:
    """Why there is nothing to forecast."""
    standing = {each.side for each in state.figures.values() if each.standing}
    if state.ended:
        return f"This {'duel' if state.duel else 'fight'} is over, so there is nothing to forecast."
    if len(standing) > 1:
        return None
    who = f"Only {state.sides[min(standing)].name} has" if standing else "No side has"
    return f"{who} figures in the fight. A forecast needs two sides: go back and add figures."


def moment(state: State) -> str:
    if not state.round:
        return "the start"
    if state.duel:
        return f"turn {state.round}"
    if not state.step:
        return f"the start of round {state.round}"
    return f"round {state.round}, step {state.step} ({terms.STEP_NAMES[state.step]})"


def left_out(state: State) -> list[tuple[str, str]]:
    up, absent = trials.taking_part(state), trials.absent(state)
    found = {
        "Spells": _having(up, _spells),
        "Actions": _having(up, lambda each: [each.order.misc]),
        "Conditions": _having(up, _reminders),
        "Artillery": _having(up, lambda each: [each.engine and "victims beside the target"]),
        "Hidden": terms.figures(each for each in absent if each.status == "hidden"),
        "Not arrived": terms.figures(each for each in absent if each.status == "reserve"),
    }
    return [(kind, text) for kind, text in found.items() if text]


def _spells(figure: Figure) -> list[str | None]:
    declared = None if figure.tally.spell else figure.order.spell
    return [declared, *(each.strip() for each in (figure.spells or "").split(","))]


def _reminders(figure: Figure) -> list[str]:
    """The conditions that no rule reads."""
    read = (riders.PRONE, riders.STUNNED)
    return [each.name for each in figure.conditions if not each.out and each.name not in read]


def _having(figures: list[Figure], things: Callable[[Figure], Iterable[str | None]]) -> str:
    """Such as "Sleep, Light (Mordo); Bless (Acolyte 1–2)"."""
    holders: dict[str, list[Figure]] = {}
    for figure in figures:
        if own := ", ".join(dict.fromkeys(filter(None, things(figure)))):
            holders.setdefault(own, []).append(figure)
    parts = [f"{what} ({terms.figures(who)})" for what, who in holders.items()]
    more = len(parts) - _MOST_NAMED
    return "; ".join(parts[:_MOST_NAMED]) + (f"; and {more} more" if more > 0 else "")
