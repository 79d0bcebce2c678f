"""A Foundry character, whose armor class, spells and ammunition follow from its items."""

import re
from bisect import bisect
from typing import Any

from .entries import Entry, brief
from .foundry_fields import at, name, number, system, value_at

UNARMORED = 9
MOST_MEMORIZED = 12
_SCORES = (4, 6, 9, 13, 16, 18)  # at which B/X's modifier rises, from -3
_SHOTS = {"crossbow": "bolt|quarrel", "bow": "arrow", "sling": "stone|bullet"}


def read(entry: Entry, sheet: Any, items: dict[str, list[Any]]) -> None:
    hired = at(sheet, "retainer.enabled") is True
    entry.values["role"] = "hireling" if hired else "character"
    entry.values["experience"] = value_at(sheet, "details.xp.value")
    if hired and (loyalty := value_at(sheet, "retainer.loyalty")) not in ("", "0"):
        entry.values.setdefault("morale", loyalty)
    weapons = sorted(items["weapon"], key=lambda each: not _is_equipped(each))
    entry.values["weapon"] = ", ".join(_weapon(each, items["item"]) for each in weapons)
    if items["ability"]:
        entry.unused.append(", ".join(value_at(each, "name") for each in items["ability"]))
    if items["armor"] or at(sheet, "scores") or not number(sheet, "ac.value"):
        _armor_class(entry, sheet, list(filter(_is_equipped, items["armor"])))
    _spells(entry, items["spell"])


def _is_equipped(item: Any) -> bool:
    return at(system(item), "equipped") is True


def _armor_class(entry: Entry, sheet: Any, worn: list[Any]) -> None:
    """Foundry works it out as it plays, and what it exports is stale."""
    shields = [each for each in worn if value_at(system(each), "type") == "shield"][:1]
    suits = [each for each in worn if value_at(system(each), "type") != "shield"][:1]
    base = number(system(suits[0]), "ac.value") if suits else None
    score = number(sheet, "scores.dex.value")
    dexterity = bisect(_SCORES, score) - 3 if score else 0
    shield = sum(number(system(each), "ac.value") or 0 for each in shields)
    other = number(sheet, "ac.mod") or 0
    total = (UNARMORED if base is None else base) - shield - dexterity - other
    entry.values["armor_class"] = f"{total} [{19 - total}]"
    reasons = [brief(value_at(each, "name"), 30) for each in suits + shields] or ["no armor"]
    reasons += [f"dexterity {score}"] * bool(dexterity) + [f"a bonus of {other:+}"] * bool(other)
    entry.guesses.append(("armor_class", f"AC {total} is worked out from: {', '.join(reasons)}."))


def _weapon(item: Any, carried: list[Any]) -> str:
    own, words = system(item), name(item)
    bonus, count = number(own, "bonus"), number(own, "quantity.value") or 1
    if bonus and not re.search(r"[-+]\d", words):
        words += f" {bonus:+} to hit"
    kind = next((shots for ending, shots in _SHOTS.items() if ending in words.lower()), None)
    quivers = [each for each in carried if kind and re.search(kind, value_at(each, "name"), re.I)]
    if quivers:
        words += f" {sum(number(system(each), 'quantity.value') or 0 for each in quivers)} arrows"
    elif count > 1 and not kind:
        words = f"{count} {words}"
    return f"{words} ({damage})" if (damage := value_at(own, "damage")) else words


def _spells(entry: Entry, spells: list[Any]) -> None:
    """Foundry's `cast` is how many castings are left of those memorized."""
    ready, spent, known = [], [], []
    for spell in spells:
        title = value_at(spell, "name").replace(",", "")
        memorized, left = (number(system(spell), key) for key in ("memorized", "cast"))
        times = min(max(1 if memorized is None else memorized, left or 0), MOST_MEMORIZED)
        ready += [title] * times
        spent += [title] * (0 if left is None else times - max(left, 0))
        known += [title] * (not times)
    entry.values["spells"], entry.values["spent"] = ", ".join(ready), ", ".join(spent)
    if known:
        entry.unused.append(f"Not memorized: {', '.join(known)}")
