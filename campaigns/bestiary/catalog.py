"""Finding entries in a bestiary of thousands, while loading only those that are shown.

Each search reads the bare columns that it needs. What is worked out from them is remembered under
the text that it came from, so an edit or an import leaves nothing stale and nothing to clear.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import msgspec
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from referee.rules.core import natures
from referee.rules.model.stats import Stats
from referee.wording.naming import folded, kind_of, singular

from ..models import Character
from . import traits
from .stock_list import stock

MOST_REMEMBERED = 20_000  # entries; a larger bestiary is as right, but slower
HIGHEST_FILTER = 10  # this level or number of hit dice stands for all above it too


class Listed(NamedTuple):
    """An entry that has not been loaded."""

    key: str
    name: str


class Facts(NamedTuple):
    """What a search looks at."""

    kind: str
    text: str
    level: int | None
    hit_dice: int
    powers: list[str]


class Search(NamedTuple):
    words: str = ""
    level: int | None = None
    hit_dice: int | None = None  # whole ones, so 0 is a part of one
    power: str | None = None


def own(campaign: int) -> QuerySet[Character]:
    return Character.objects.filter(campaign=campaign, role="monster", deleted=None).order_by()


def listed(campaign: int) -> list[Listed]:
    """Its own entries and then the stock ones, each by name."""
    entries = list(map(Listed._make, own(campaign).values_list("key", "name")))
    return _by_name(entries) + _stock_beside(each.name for each in entries)


def found(campaign: int, search: Search) -> list[Listed]:
    """As `listed` has them, or for a search by words with the likeliest first."""
    if search == Search():
        return listed(campaign)
    rows = own(campaign).values_list("key", "name", "notes", Cast("record", TextField()))
    wanted, sought = word_forms(search.words), kind_of(search.words)

    def fits(facts: Facts) -> bool:
        is_sought = facts.kind == sought or holds(facts.text, wanted)
        return is_sought and _passes_filters(facts, search)

    entries = _by_name([Listed(key, row[0]) for key, *row in rows if fits(_facts(*row))])
    unchanged = _stock_beside(name for _, name, _, _ in rows)
    entries += [each for each in unchanged if fits(_stock_facts(each.name))]
    if wanted:
        entries.sort(key=lambda each: _unlikeliness(each.name, sought, wanted))
    return entries


def load(campaign: int, entries: Iterable[Listed]) -> list[Character]:
    """In the same order."""
    keys = [each.key for each in entries]
    loaded = {each.key: each for each in (*stock().values(), *own(campaign).filter(key__in=keys))}
    return [loaded[key] for key in keys if key in loaded]


def by_key(campaign: int, keys: list[str]) -> dict[str, Character]:
    """The entries with these keys, and every stock one that the campaign has not changed.

    The key of a stock entry that it has changed gives the entry that took its place.
    """
    replacing = {kind(name): key for key, name in own(campaign).values_list("key", "name")}
    entries = {each.key: each for each in own(campaign).filter(key__in=keys)}
    for each in stock().values():
        if kind(each.name) not in replacing:
            entries[each.key] = each
        elif each.key in keys:
            entries[each.key] = own(campaign).get(key=replacing[kind(each.name)])
    return entries


def word_forms(words: str) -> list[tuple[str, str]]:
    """Each word as it was typed and as a singular, so that "wolves" finds Wolf."""
    return [(folded(word), folded(singular(word))) for word in words.split()]


def holds(text: str, wanted: list[tuple[str, str]]) -> bool:
    """Whether this folded text has every word."""
    for typed, as_singular in wanted:  # noqa: SIM110 - a generator for each entry costs twice this
        if typed not in text and as_singular not in text:
            return False
    return True


@lru_cache(maxsize=MOST_REMEMBERED)
def kind(name: str) -> str:
    """An entry takes the place of the stock one of the same kind, singular or plural."""
    return kind_of(name)


def _stock_beside(own_names: Iterable[str]) -> list[Listed]:
    taken = set(map(kind, own_names))
    rest = (each for each in stock().values() if kind(each.name) not in taken)
    return _by_name([Listed(each.key, each.name) for each in rest])


def _by_name(entries: list[Listed]) -> list[Listed]:
    return sorted(entries, key=lambda each: folded(each.name))


def _unlikeliness(name: str, sought: str, wanted: list[tuple[str, str]]) -> tuple[bool, bool, int]:
    """Goblin comes before Hobgoblin, and that before one whose notes speak of goblins."""
    return kind(name) != sought, not holds(folded(name), wanted), len(name)


def _passes_filters(facts: Facts, search: Search) -> bool:
    return (
        search.level in (None, facts.level)
        and search.hit_dice in (None, facts.hit_dice)
        and (search.power is None or search.power in facts.powers)
    )


@lru_cache(maxsize=MOST_REMEMBERED)
def _facts(name: str, notes: str, record: str) -> Facts:
    return _read(name, notes, msgspec.json.decode(record, type=Stats))


@lru_cache(maxsize=MOST_REMEMBERED)
def _stock_facts(name: str) -> Facts:
    entry = stock()[name]
    return _read(name, entry.notes, entry.stats)


def _read(name: str, notes: str, stats: Stats) -> Facts:
    return Facts(
        kind=kind(name),
        text=folded(f"{name} {stats.alias or ''} {notes}"),
        level=stats.dungeon_level and min(stats.dungeon_level, HIGHEST_FILTER),
        hit_dice=min(natures.strength(stats)[0], HIGHEST_FILTER),
        powers=traits.powers_of(stats),
    )
