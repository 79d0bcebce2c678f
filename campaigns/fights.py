"""Starting a fight in a campaign, afresh or as a copy."""

from collections.abc import Iterable

from referee import ledger
from referee.models import Fight
from referee.rules.model.commands import Affect, CarryOver, Command, SetStatus
from referee.rules.model.refusals import Refusal
from referee.rules.model.state import State
from referee.wording import terms

from .journal import index
from .models import Campaign
from .roster import characters


def start(
    campaign: Campaign,
    name: str,
    state: State,
    commands: Iterable[Command],
    system: str = "man_to_man",
) -> Fight:
    rules = campaign.rules(system)
    return ledger.begin(Fight(campaign=campaign, name=name), rules, state, commands)


def copy(fight: Fight, name: str) -> Fight:
    """As it was set up, with the campaign's rules and characters as they are now."""
    last, *later = ledger.standing(fight).values_list("id", flat=True)
    for entry in later:
        if ledger.at(fight, entry).state.phase != "muster":
            break
        last = entry
    combat = ledger.at(fight, last)
    state, rules = combat.state, fight.campaign.rules(combat.rules.system)
    if state.round:
        raise Refusal("This fight has no setup to copy: it began as it was made.")
    state.phase, state.ended = "muster", False
    roster = {each.key: each for each in fight.campaign.characters.all()}
    spoils = index.chronicle(fight).spoils
    changes = {}
    for figure in state.figures.values():
        key = spoils.character_of(figure)
        if key in roster and figure.status != "removed":
            fresh = characters.as_figure(roster[key], rules) | {"character": key, "number": None}
            changes[figure.key] = fresh | {"status": fresh["status"] or figure.status}
        elif gone := {figure.weapon, figure.missile} - {None, *rules.weapons, *rules.missiles}:
            weapon = terms.thing(str(gone.pop()))
            raise Refusal(f"{figure.label} has a {weapon}, which is no longer in the tables.")
    # The players' filter learns from the log who has never been in sight.
    unseen = [
        Affect(keys, SetStatus(status))
        for status in ("hidden", "reserve", "removed")
        if (keys := tuple(f.key for f in state.figures.values() if f.status == status))
    ]
    return start(fight.campaign, name, state, [*unseen, CarryOver(changes)], rules.system)
