"""Actors of Foundry VTT's Old-School Essentials system: one, a list, or a pack of one a line."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec

from referee.rules.model.refusals import Refusal

from . import armory, grids
from .entries import MAX_COLUMNS, Batch, Entry, brief, count

_PATHS = {
    "armor_class": "ac.value",
    "ascending": "aac.value",
    "hd": "hp.hd",
    "hit_points": "hp.value",
    "most_hit_points": "hp.max",
    "morale": "details.morale",
    "thac0": "thac0.value",
    "character_class": "details.class",
    "level": "details.level",
}


def read(text: str) -> Batch:
    batch, others = Batch(), []
    documents = list(_documents(text, batch))
    for where, document in documents:
        if isinstance(_at(_system(document), "hp"), dict):
            batch.add(_entry(where, document))
        else:
            others.append(document)
    if not batch.entries:
        return _plain_list(others)
    if others:
        names = ", ".join(brief(_text(each, "name"), 30) or "one unnamed" for each in others[:5])
        batch.notices.append(f"{len(others):,} left out, as not OSE actors: {names}.")
    return batch


def _documents(text: str, batch: Batch) -> Iterator[tuple[str, Any]]:
    try:
        whole = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        yield from _pack(text, batch, error)
        return
    listed = _at(whole, "actors") or whole
    for number, document in enumerate(listed if isinstance(listed, list) else [listed], 1):
        yield f"actor {number}", document


def _pack(text: str, batch: Batch, error: Exception) -> Iterator[tuple[str, Any]]:
    latest: dict[str, tuple[str, Any]] = {}
    damaged = []
    for number, line in enumerate(text.split("\n"), 1):
        try:
            document = msgspec.json.decode(line, type=dict) if line.strip() else None
        except (msgspec.DecodeError, RecursionError):
            damaged.append(str(number))
            continue
        # A pack is a journal: a later line with the same id replaces or deletes an earlier one.
        if document:
            latest[_text(document, "_id") or f"line {number}"] = f"line {number}", document
    if len(damaged) > len(latest) or not latest:
        raise Refusal(f"This JSON is damaged or cut short ({error}). Export it again.")
    if damaged:
        batch.notices.append(f"Left out, as damaged: line {brief(', '.join(damaged))}.")
    yield from (each for each in latest.values() if not each[1].get("$$deleted"))


def _plain_list(documents: list[Any]) -> Batch:
    """Objects with keys such as "name" and "ac" are a table by another name."""
    count(len(documents))
    keys = (key for each in documents if isinstance(each, dict) for key in each)
    header = list(dict.fromkeys(keys))[:MAX_COLUMNS]
    if not grids.is_header(header):
        raise Refusal(
            "This JSON holds no actor of Foundry’s Old-School Essentials system. In Foundry, "
            "right-click an actor and choose Export Data."
        )
    cells = [header, *([_text(each, key) for key in header] for each in documents)]
    return grids.read([grids.Row(*each) for each in enumerate(cells)], "item")


def _entry(where: str, actor: dict[str, Any]) -> Entry:
    system = _system(actor)
    values = {field: text for field, path in _PATHS.items() if (text := _text(system, path))}
    values["name"] = _text(actor, "name")
    entry = Entry(where, "", values)
    feet, rates = _text(system, "movement.base"), _text(system, "details.movement")
    values["move"] = f"{feet}' per turn" if feet else rates
    if feet and rates and re.sub(r"[\d\W]", "", rates):
        entry.unused.append(f"Move: {rates}")
    if values.get("morale") == "0":
        del values["morale"]
    items: dict[str, list[Any]] = {"weapon": [], "spell": [], "ability": [], "armor": []}
    for item in actor["items"] if isinstance(actor.get("items"), list) else ():
        items.get(_text(item, "type"), []).append(item)
    names = {kind: ", ".join(_text(each, "name") for each in items[kind]) for kind in items}
    values["spells"] = names["spell"]
    if names["ability"]:
        entry.unused.append(names["ability"])
    if actor.get("type") == "character":
        _character(entry, system, items["weapon"], names["armor"])
    else:
        _monster(entry, items["weapon"])
    entry.source = "; ".join(f"{key} {text}" for key, text in values.items() if text)
    return entry


def _character(entry: Entry, system: Any, weapons: list[Any], armor: str) -> None:
    hired = _at(system, "retainer.enabled") is True
    entry.values["role"] = "hireling" if hired else "character"
    entry.values["experience"] = _text(system, "details.xp.value")
    if hired and (loyalty := _text(system, "retainer.loyalty")) not in ("", "0"):
        entry.values.setdefault("morale", loyalty)
    weapons.sort(key=lambda each: _at(_system(each), "equipped") is not True)
    entry.values["weapon"] = ", ".join(map(_weapon, weapons))
    if armor:
        stale = f"Foundry works armor class out as it plays. Check it against: {brief(armor)}."
        entry.guesses.append(("armor_class", stale))


def _monster(entry: Entry, weapons: list[Any]) -> None:
    entry.values["role"] = "monster"
    # Weapons of one color are used together, and each color is a choice.
    routines: dict[str, list[str]] = {}
    for at, weapon in enumerate(weapons):
        color = _text(_system(weapon), "pattern").replace("transparent", "") or str(at)
        times = _text(_system(weapon), "counter.max").lstrip("0") or "1"
        routines.setdefault(color, []).append(f"{times} × {_weapon(weapon)}")
    entry.values["attacks"] = " or ".join(", ".join(each) for each in routines.values())
    dice = re.match(r"(\d{1,3})d", entry.values.get("hd", ""))
    if entry.values.get("thac0") == "19" and dice and int(dice[1]) > 1:
        unset = f"THAC0 19 is Foundry’s default, and poor for {dice[1]} hit dice. Was it ever set?"
        entry.warnings.append(("thac0", unset))


def _weapon(item: Any) -> str:
    name = armory.uninverted(brief(_text(item, "name")))
    name = re.sub(r"[,;/()\[\]]| or ", " ", name)
    damage = _text(_system(item), "damage")
    return f"{name} ({damage})" if damage else name


def _system(document: Any) -> Any:
    return _at(document, "system") or _at(document, "data")


def _at(document: Any, path: str) -> Any:
    for key in path.split("."):
        document = document.get(key) if isinstance(document, dict) else None
    return document


def _text(document: Any, path: str) -> str:
    value = _at(document, path)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value).strip() if isinstance(value, str | int | float) else ""
