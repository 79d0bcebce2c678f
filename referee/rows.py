"""A state as rows, and rows as a state. The ledger is the only caller that writes."""

from collections.abc import Mapping
from typing import Any

import msgspec
from django.db.models import Model
from msgspec import Struct

from .models import Combatant, Declaration, Engagement, Fight, Side
from .rules.state import State

_FIGHT_COLUMNS = ("round", "step", "phase", "ended", "band", "distance")
_PROGRESS = [
    name
    for name in State.__struct_fields__
    if name not in (*_FIGHT_COLUMNS, "sides", "figures", "engagements")
]


def store(fight: Fight, before: State, after: State) -> None:
    """Write the rows that differ. The caller saves the fight's own."""
    for name in _FIGHT_COLUMNS:
        setattr(fight, name, getattr(after, name))
    fight.progress = {name: msgspec.to_builtins(getattr(after, name)) for name in _PROGRESS}
    _store(Side, fight, before.sides, after.sides)
    _store(Combatant, fight, before.figures, after.figures)
    _store(Declaration, fight, _orders(before), _orders(after))
    _store(Engagement, fight, before.engagements, after.engagements)


def load(fight: Fight) -> State:
    figures, orders = _load(Combatant, fight), _load(Declaration, fight)
    for key, figure in figures.items():
        figure["order"] = orders[key]
    plain = {
        **fight.progress,
        **{name: getattr(fight, name) for name in _FIGHT_COLUMNS},
        "sides": _load(Side, fight),
        "figures": figures,
        "engagements": _load(Engagement, fight),
    }
    # Not strict, because JSON columns hand back their whole-number keys as text.
    return msgspec.convert(plain, State, strict=False)


def _orders(state: State) -> dict[int, Struct]:
    return {key: figure.order for key, figure in state.figures.items()}


def _columns(model: type[Model]) -> list[str]:
    return [each.name for each in model._meta.fields if each.name not in ("id", "fight", "key")]


def _store(
    model: type[Model], fight: Fight, before: Mapping[int, Struct], after: Mapping[int, Struct]
) -> None:
    manager, columns = model._default_manager, _columns(model)
    if gone := before.keys() - after.keys():
        manager.filter(fight=fight, key__in=gone).delete()
    changed = [
        model(
            fight=fight,
            key=key,
            **{name: msgspec.to_builtins(getattr(value, name)) for name in columns},
        )
        for key, value in after.items()
        if value != before.get(key)
    ]
    manager.bulk_create(
        changed, update_conflicts=True, unique_fields=["fight", "key"], update_fields=columns
    )


def _load(model: type[Model], fight: Fight) -> dict[int, dict[str, Any]]:
    rows = model._default_manager.filter(fight=fight).values("key", *_columns(model))
    return {row["key"]: row for row in rows}
