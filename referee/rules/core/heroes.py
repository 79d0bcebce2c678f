"""What class and level, or hit dice, make of a figure (C4, C5)."""

import re
from functools import lru_cache
from typing import NamedTuple

from ..model import hit_dice
from ..model.state import Figure, Stats
from ..ruleset import Ruleset

# Below a wizard on the Fantasy Combat Table, by so much on the roll.
LESSER_MAGIC_USERS = {"sorcerer": -1, "warlock": -2, "magician": -3, "seer": -4}

# The first that fits, so that an elf is a fighter but an "elf magic-user" is not.
_CLASSES = {
    "fighter": r"fight|warrior|paladin|ranger|barbarian|knight|cavalier|veteran|\bf(tr|m)?\b",
    "magic_user": r"magic|\bmage|wizard|illusionist|sorcer|warlock|witch|\bm\W?u?\b",
    "cleric": r"cleric|priest|druid|acolyte|thief|rogue|assassin|bard|monk|\b(cl?|clr|th?)\b",
}
_FOLK = r"dwar|elf|elv|halfling|hobbit|gnome"
_RANKS = {"hero": (4, "hero"), "superhero": (8, "super_hero"), "wizard": (2, "wizard")}
_KINDS = {"treant": "ent", "superhero": "super_hero"}


class Capability(NamedTuple):
    attacks: int = 1
    bonus: int = 0  # on one attack only
    row: str | None = None  # of the Fantasy Combat Table
    row_bonus: int = 0


class Row(NamedTuple):
    name: str
    bonus: int = 0


@lru_cache(maxsize=200)
def fights_as(character_class: str | None) -> str | None:
    """Which of the tables' three classes this one counts as, however it is written."""
    text = re.sub(r"[_\d]", " ", (character_class or "").casefold())
    known = (name for name, words in _CLASSES.items() if re.search(words, text))
    return next(known, "fighter" if re.search(_FOLK, text) else None)


def capability(rules: Ruleset, stats: Stats) -> Capability:
    found = Capability()
    if stats.level and (kind := fights_as(stats.character_class)):
        levels = [row for row in rules.table("fighting_capability") if row["class"] == kind]
        found = _read(levels[min(stats.level, len(levels)) - 1]["fighting_capability"])
    elif stats.hd:
        dice = hit_dice.parse(stats.hd)
        found = Capability(max(dice.count, 1), dice.bonus)
    return found if stats.attacks is None else found._replace(attacks=stats.attacks, bonus=0)


def fantasy_rows(rules: Ruleset) -> list[str]:
    return [*(row["attacker"] for row in rules.table("fantasy")), *LESSER_MAGIC_USERS]


def fantasy_row(rules: Ruleset, figure: Figure) -> Row | None:
    """As the record states, else by class and level, else by name: a cave troll is a troll."""
    name = figure.fantasy
    if name is None:
        own = capability(rules, figure)
        if own.row:
            return Row(own.row, own.row_bonus)
        kind = figure.name.casefold().rpartition(" ")[2]
        kind = "lycanthrope" if kind.startswith("were") else _KINDS.get(kind, kind)
        name = next((row for row in fantasy_rows(rules) if kind in row.split("_or_")), None)
    if name in LESSER_MAGIC_USERS:
        return Row("wizard", LESSER_MAGIC_USERS[name])
    return Row(name) if name else None


@lru_cache(maxsize=100)
def _read(cell: str) -> Capability:
    """Of "3 Men or Hero -1", the men give the attacks and the hero gives the row."""
    ways = []
    for way in cell.casefold().replace(" ", "").split("or"):
        if found := re.fullmatch(r"(\d*)([a-z]+)([-+]\d+)?", way):
            attacks, row = _RANKS.get(found[2], (int(found[1] or 1), None))
            ways.append(Capability(attacks, int(found[3] or 0), row))
    first, last = (ways[0], ways[-1]) if ways else (Capability(), Capability())
    return first._replace(row=last.row, row_bonus=last.bonus)
