"""Kinds of foe: the stock ones, and a campaign's own."""

import csv
from functools import cache, partial
from importlib.resources import files

import msgspec

from referee.quick_entry.kinds import Kind
from referee.rules.model import commands
from referee.rules.model.state import Stats, Status
from referee.wording.naming import folded, kind_of, singular

from ..models import Campaign, Character


@cache
def stock() -> dict[str, Character]:
    """By name. These are never saved."""
    text = (files(__package__) / "stock.csv").read_text(encoding="utf-8")
    found: dict[str, Character] = {}
    for row in csv.DictReader(text.splitlines()):
        name = row.pop("name")
        stats = msgspec.convert({k: cell for k, cell in row.items() if cell}, Stats, strict=False)
        record = msgspec.to_builtins(stats)
        found[name] = Character(key=f"stock-{len(found)}", role="monster", name=name, record=record)
    return found


def of(campaign: Campaign) -> list[Character]:
    """By name. One of its own takes the place of a stock entry, singular or plural."""
    own = list(campaign.characters.filter(role="monster", deleted=None))
    taken = {kind_of(each.name) for each in own}
    rest = [each for each in stock().values() if kind_of(each.name) not in taken]
    return sorted(own + rest, key=lambda each: folded(each.name))


def kinds_of_foe(campaign: int) -> list[Kind]:
    """The bestiary, for quick entry."""
    entries = of(Campaign.objects.get(pk=campaign))
    return [Kind(each.name, partial(enlist, each, status=None)) for each in entries]


def matching(entries: list[Character], words: str) -> list[Character]:
    wanted = [(folded(word), folded(singular(word))) for word in words.split()]

    def matches(entry: Character) -> bool:
        text = folded(f"{entry.name} {entry.record.get('alias', '')} {entry.notes}")
        return all(any(form in text for form in forms) for forms in wanted)

    return list(filter(matches, entries))


def enlist(entry: Character, side: int, count: int, status: Status | None) -> commands.AddFigures:
    """A band's own hit points are dealt out in turn, and start again if there are more of it."""
    listed = [each.strip() for each in entry.hit_points.split(",") if each.strip()]
    hp = tuple(listed[index % len(listed)] for index in range(count)) if listed else ()
    return commands.AddFigures(
        side,
        singular(entry.name) if count > 1 else entry.name,
        count if count > 1 else None,
        hp,
        entry.stats,
        status,
    )
