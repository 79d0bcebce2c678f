"""Completion and preview for quick entry."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from random import Random

from .. import amending
from ..rules import engine
from ..rules.actions import effects
from ..rules.core.combat import Combat
from ..rules.model import commands, notation, records
from ..rules.model.dice import Cup
from ..rules.model.refusals import Prohibited, Refusal
from ..wording import costs, lines, prohibitions, terms
from . import arrivals, words
from .grammar import read
from .kinds import Bestiary, no_bestiary
from .who import Directory, squash

MOST = 6

_WORDS = (
    *words.ORDER_WORDS,
    *effects.OUT_CONDITIONS[:3],
    *("prone", "fled", "surrendered", "hidden", "dead", "removed", "return", "ammo", "split"),
    *("wakes", "recovers"),
)
_BEFORE_A_NAME = ("shoots", "closes", "charges", "unhorses")


def completions(combat: Combat, line: str, bestiary: Bestiary = no_bestiary) -> list[str]:
    """Whole lines that finish the last word."""
    if line.casefold().startswith("note"):
        return []
    directory = Directory(combat.state)
    if draws := re.fullmatch(r"((.+?)\s+(?:draws?|readies|ready)\s+)(.*)", line, re.IGNORECASE):
        return _finished(draws[1], draws[3], _stowed(directory, draws[2]))
    names = [each[0].name.lower() for each in directory.by_name.values()]
    if arrival := re.fullmatch(r"(\+\s*(?:\S*\d\s*)?)(\D+)", line):
        kinds = [each.name.lower() for each in bestiary()]
        return _finished(arrival[1], arrival[2], [*names, *kinds])
    cut = max(line.rfind(mark) for mark in " >,+") + 1
    head, typed = line[:cut], line[cut:]
    if not typed:
        return []
    last = head.split()[-1] if head.split() else ">"
    if last[-1] not in ">," and last not in _BEFORE_A_NAME:
        return _finished(head, typed, _WORDS)
    labels = (figure.label.lower() for figure in directory.by_label.values())
    return _finished(head, typed, [*names, *labels, *["note"] * (not head)])


def _finished(head: str, typed: str, endings: Iterable[str]) -> list[str]:
    begun = squash(typed)
    matches = (each for each in dict.fromkeys(endings) if squash(each).startswith(begun))
    return [head + each for each in matches if squash(each) != begun][:MOST]


def _stowed(directory: Directory, who: str) -> list[str]:
    try:
        return [weapon.name for figure in directory.find(who) for weapon in figure.stowed]
    except Refusal:
        return []


def caution(combat: Combat, line: str, bestiary: Bestiary = no_bestiary) -> str:
    """What the line brings in that the app knows nothing about, and that may so be a slip."""
    try:
        command = read(combat, line, bestiary)
    except Refusal:
        return ""
    match command:
        case commands.Affect(effect=commands.SetCondition(name)):
            if name.casefold() not in words.KNOWN_CONDITIONS:
                known = (*_WORDS, *words.STATUS_WORDS, *words.KNOWN_CONDITIONS)
                return f"“{name}” is a new condition, without effect.{_guess(name, known)}"
        case commands.AddFigures(name=name):
            arrival = _arrival(line)
            if not arrivals.here(combat, arrival) and not arrivals.listed(bestiary, arrival):
                guess = _guess(name, [each.name.lower() for each in bestiary()])
                return f"“{name}” is not in the bestiary: no armor, a sword and one hit die.{guess}"
    return ""


def _guess(typed: str, known: Iterable[str]) -> str:
    near = get_close_matches(typed.casefold(), known, n=1, cutoff=0.75)
    return f" Did you mean “{near[0]}”?" if near else ""


def _arrival(line: str) -> arrivals.Arrival:
    return arrivals.parse(notation.plain(line).removeprefix("+"))


def preview(combat: Combat, line: str, bestiary: Bestiary = no_bestiary) -> tuple[str, bool]:
    """What the line would do, and whether it can be done. This spoils `combat`."""
    names = terms.Names(combat.state)
    try:
        command = read(combat, line, bestiary)
        cost = costs.of(combat, amending.declarations(command))
        happened = engine.play(combat.state, combat.rules, command, Cup(Random(0)))
    except Refusal as refusal:
        return str(refusal), False
    except Prohibited as warning:
        return " ".join(prohibitions.sentence(names, each) for each in warning.prohibitions), False
    if unrolled := _unrolled(names, line, command):
        return unrolled, True
    told = lines.tell(names, (ln for ln in happened if not isinstance(ln.record, records.Skipped)))
    sentences = [each.text for each in told[:MOST]] + ["…"] * (len(told) > MOST)
    if any(
        isinstance(ln.record, records.ConditionBegan) and not ln.record.condition.out
        for ln in happened
    ):
        sentences.append("This condition does not put anyone out of the fight.")
    if isinstance(command, commands.AddFigures):
        newest = next(reversed(combat.state.figures.values()))
        sentences.append(
            f"Hit points: {newest.hit_dice or ', '.join(command.hp[:MOST]) or newest.hp}."
        )
    return " ".join([*sentences, cost]).strip() or "That changes nothing.", True


def _unrolled(names: terms.Names, line: str, command: commands.Command) -> str | None:
    """Dice are not rolled until Enter, so no number can be promised."""
    match command:
        case commands.Affect(keys, commands.Damage() | commands.Heal() as effect):
            if notation.parse(effect.amount).faces:
                what = "damage" if isinstance(effect, commands.Damage) else "healing"
                return f"{names.many(keys)}: {effect.amount} {what}, rolled by the app."
        case commands.AddFigures(side, name) if (number := _arrival(line).number).faces:
            return f"{number} × {name} join {names.side(side)}. The app rolls how many."
    return None
