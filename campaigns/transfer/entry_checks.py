"""Whether the actions of an imported fight would open. Nothing here writes."""

import zlib

import msgspec

from referee import history, ledger
from referee.rules import engine, ruleset
from referee.rules.edits.roster import MAX_FIGURES, check_record
from referee.rules.model.commands import Command
from referee.rules.model.records import Line
from referee.rules.model.state import State, Stats
from referee.rules.systems.duel import builds
from referee.wording import cards, lines, roster
from referee.wording.terms import Names

from .damage import Newer, require
from .layout import EntryData, FightData

MOST_STATE_BYTES = 20_000_000  # unpacked; 3,000 figures take about one million


def check_entries(fight: FightData, rules: ruleset.Ruleset) -> None:
    require(fight.head < len(fight.entries), "its latest action is missing")
    counts: list[tuple[int, int]] = []
    for place, entry in enumerate(fight.entries):
        follows = place == 0 if entry.parent is None else entry.parent < place
        require(follows, "its actions are out of order")
        state = _check_entry(entry, rules)
        # Old lines are worded with the names of the latest state.
        counts.append((len(state.sides), len(state.figures)))
        before = counts[entry.parent or 0]
        require(all(map(int.__le__, before, counts[-1])), "figures are missing")
        if place == fight.head:
            combat = engine.survey(state, rules)
            cards.card(combat)
            for figure in state.figures.values():
                roster.figure_row(combat, figure, "figure")
            ended = any(b'"Ended"' in bytes(each.lines) for each in fight.entries)
            require(ended or not state.ended, "its end is missing")


def check_stats(stats: Stats, rules: ruleset.Ruleset) -> None:
    check_record(rules, stats)
    if stats.build:
        builds.parse(stats.build)


def _check_entry(entry: EntryData, rules: ruleset.Ruleset) -> State:
    if entry.format > ledger.FORMAT:
        raise Newer
    unpacker = zlib.decompressobj()
    unpacked = unpacker.decompress(entry.state, MOST_STATE_BYTES)
    require(unpacker.eof, "a saved moment is cut short, or too large")
    state = msgspec.json.decode(unpacked, type=State)
    for keyed in (state.sides, state.figures):
        require(list(keyed) == list(range(1, len(keyed) + 1)), "figures are missing")
    require(len(state.figures) <= MAX_FIGURES and state.round >= 0, "a number is out of range")
    names = Names(state)
    for figure in state.figures.values():
        require(figure.max_hp > 0 and figure.side in state.sides, "a figure’s record is wrong")
        check_stats(figure, rules)
        for key in (figure.group, figure.order.shoot, figure.order.close, figure.order.strike):
            names(key)
    for role in ("figure", "target", "foe"):
        if isinstance(key := getattr(state.prompt, role, None), int):
            names(key)
    for pair in state.engagements.values():
        names.many((pair.attacker, pair.defender))
    lines.tell(names, msgspec.json.decode(entry.lines, type=list[Line]))
    for roll in history.rolls(bytes(entry.dice)):
        names.side(roll.caption.side), names(roll.caption.figure), names(roll.caption.target)
    msgspec.json.decode(entry.command, type=Command | None)
    msgspec.json.decode(entry.pause, type=ledger.Pause | None)
    return state
