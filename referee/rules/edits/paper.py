"""Taking in the rounds that were played on paper."""

from msgspec.structs import replace

from ..actions import orders
from ..core import casualties
from ..core.combat import Combat
from ..model import commands, records
from ..model.refusals import Refusal
from ..model.state import Figure
from ..round import opening, sequence


def come_back(combat: Combat, command: commands.BackFromPaper) -> None:
    """The fight goes on from the start of the given round, with the figures as pencilled."""
    state = combat.state
    if command.round < 1:
        raise Refusal("Rounds count from 1.")
    opening.need_two_sides(combat)
    if state.phase == "muster":
        combat.log(records.Began())
    casualties.end_volley(combat)
    for figure in state.figures.values():
        if (figure.fired_in or 0) >= command.round:  # in a round that is to be played again
            figure.fired_in = None
    # What was pencilled happened by the last round played, and not in the one to come.
    last_played = command.round - (command.round > max(state.round, 1))
    sequence.resume(combat, command.round)
    told = len(combat.lines)
    combat.log(records.CameBack())
    for key, pencilled in command.figures.items():
        _copy(combat, combat.figure(key), pencilled)
    copied = [replace(line, round=last_played) for line in combat.lines[told:]]
    combat.lines[:] = sorted([*combat.lines[:told], *copied], key=lambda ln: ln.round > last_played)
    orders.reconsider(combat, list(state.figures.values()))


def _copy(combat: Combat, figure: Figure, pencilled: commands.Pencilled) -> None:
    before = figure.hp, figure.ammunition, figure.status
    figure.status = pencilled.status
    figure.hp = 0 if pencilled.status == "dead" else pencilled.hp
    figure.max_hp = max(figure.max_hp, figure.hp)
    if pencilled.ammunition is not None:
        figure.ammunition = pencilled.ammunition
    if before != (figure.hp, figure.ammunition, figure.status):
        combat.log(
            records.Copied(figure.key, before[0], figure.hp, pencilled.ammunition, figure.status)
        )
        if before[0] > 0 and not figure.hp:
            combat.log(records.Fell(figure.key))
        combat.fortune_changed(figure)
