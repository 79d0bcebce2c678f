"""Spells, as a list with commas between. A spell known twice is listed twice."""

import re
from collections.abc import Iterable


def split(text: str | None) -> list[str]:
    return [name for each in re.split(r"[,;]", text or "") if (name := each.strip())]


def without(spells: Iterable[str], taken: Iterable[str]) -> list[str]:
    """One fewer for each that is taken, in whatever letter case."""
    left = list(spells)
    for name in taken:
        index = next((i for i, each in enumerate(left) if each.casefold() == name.casefold()), None)
        if index is not None:
            del left[index]
    return left
