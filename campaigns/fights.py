"""Starting a fight in a campaign."""

from collections.abc import Iterable

from referee import ledger
from referee.models import Fight
from referee.rules.commands import Command
from referee.rules.state import State

from .models import Campaign


def start(
    campaign: Campaign,
    name: str,
    state: State,
    commands: Iterable[Command],
    system: str = "man_to_man",
) -> Fight:
    rules = campaign.rules(system)
    return ledger.begin(Fight(campaign=campaign, name=name), rules, state, commands)
