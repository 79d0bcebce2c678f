"""The entries that every campaign starts with, read from stock.csv."""

import csv
from functools import cache
from importlib.resources import files

import msgspec

from referee.rules.model.stats import Stats

from ..models import Character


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
