"""Starting a fight in a campaign, afresh or as a copy."""

from collections.abc import Iterable

from referee import history, ledger
from referee.models import Fight
from referee.rules.commands import CarryOver, Command
from referee.rules.refusals import Refusal
from referee.rules.state import State
from referee.wording import terms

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
    last, *later = history.standing(fight).values_list("id", flat=True)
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
    changes = {}
    for figure in state.figures.values():
        if figure.character in roster and figure.status != "removed":
            fresh = characters.as_figure(roster[figure.character], rules)
            changes[figure.key] = fresh | {"status": fresh["status"] or figure.status}
        elif gone := {figure.weapon, figure.missile} - {None, *rules.weapons, *rules.missiles}:
            weapon = terms.thing(str(gone.pop()))
            raise Refusal(f"{figure.label} has a {weapon}, which is no longer in the tables.")
    return start(fight.campaign, name, state, [CarryOver(changes)], rules.system)
