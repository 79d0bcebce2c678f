"""The roster as HTML. An action changes few groups, so the rest are kept from the last time.

Nobody lists what a row shows, and nobody clears anything. Drawing a group notes which figures it
looked up, and its rows are used again only while those and its members are the same in every field.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

import msgspec
from django.core.cache import cache
from django.template.loader import render_to_string

from ..ledger import Moment
from ..rules.core.combat import Combat
from ..rules.model.state import Figure, State
from ..rules.ruleset import Step
from ..wording.roster import Row, figure_row, group_row, side_row
from . import fragments
from .watching import Watch

Html = dict[str, str]  # by the id of each row

# A group's rows, the figures that they were drawn from, and the fingerprint of those at the time.
_Drawn = tuple[Html, tuple[int, ...], int]

# Any other field of the state, a new one included, redraws the whole roster when it changes.
_TAKEN_FIGURE_BY_FIGURE = ("figures", "engagements", "queue", "prompt")
_NEVER_SHOWN = ("bout", "exchange", "prompted", "engagements_formed")
_OCCASION = [
    name for name in State.__struct_fields__ if name not in _TAKEN_FIGURE_BY_FIGURE + _NEVER_SHOWN
]

_encode = msgspec.msgpack.Encoder().encode


def html(moment: Moment, base: str, afresh: bool = False) -> Html:
    sides: dict[int, list[Figure]] = defaultdict(list)
    groups: dict[int, dict[int, list[Figure]]] = defaultdict(lambda: defaultdict(list))
    for figure in moment.combat.state.figures.values():
        if figure.status != "removed":
            sides[figure.side].append(figure)
            groups[figure.side][figure.group].append(figure)
    every = [members for of_side in groups.values() for members in of_side.values()]
    drawn = _groups(moment, base, every, afresh)
    rows: Html = {}
    for side in moment.combat.sides_in_order():
        row = side_row(moment.combat, side, sides[side.key])
        rows[row.id] = _render(base, row)
        for members in groups[side.key].values():
            rows |= drawn[members[0].key]
    return rows


def _groups(moment: Moment, base: str, groups: list[list[Figure]], afresh: bool) -> dict[int, Html]:
    """The rows of each group, by the key of its first member."""
    cache_key, occasion = f"roster-{moment.fight.pk}", _occasion(moment, base)
    last_occasion, last = cache.get(cache_key, (None, {}))
    kept: dict[int, _Drawn] = last if last_occasion == occasion and not afresh else {}
    prints, open_groups = _fingerprints(moment.combat), set(moment.fight.open_groups)
    parts = _parts_in_the_turn(moment.combat.state)

    def fingerprint(members: list[Figure], looked_up: Iterable[int]) -> int:
        own = [(prints[each.key], parts.get(each.key)) for each in members]
        return hash((members[0].group in open_groups, *own, *map(prints.get, looked_up)))

    rows, to_keep, watch = {}, {}, Watch(moment.combat)
    # Units go last. They look at the whole fight, and nothing drawn after that can be kept.
    for members in sorted(groups, key=lambda members: members[0].troops is not None):
        key = members[0].key
        if key in kept and kept[key][2] == fingerprint(members, kept[key][1]):
            rows[key], to_keep[key] = kept[key][0], kept[key]
            continue
        rows[key] = _draw(watch.combat, base, members, members[0].group in open_groups)
        if (looked_up := watch.take_looked_up()) is not None:
            to_keep[key] = rows[key], looked_up, fingerprint(members, looked_up)
    cache.set(cache_key, (occasion, to_keep))
    return rows


def _occasion(moment: Moment, base: str) -> int:
    """A fingerprint of what any row may depend on."""
    fields = [getattr(moment.combat.state, name) for name in _OCCASION]
    return hash((base, moment.fight.ruleset, _encode(fields)))


def _fingerprints(combat: Combat) -> dict[int, int]:
    """Of each figure, with its engagements."""
    figures = combat.state.figures.items()
    return {key: hash(_encode((figure, combat.pairs(figure)))) for key, figure in figures}


def _parts_in_the_turn(state: State) -> dict[int, object]:
    """A row shows the queue and the prompt only so far as its own figures are in them."""
    queued = () if state.step == Step.MELEE and state.phase == "main" else state.queue  # of pairs
    parts: dict[int, object] = dict.fromkeys(queued, "queued")
    for value in msgspec.structs.astuple(state.prompt):
        if isinstance(value, int):  # any number there may be a figure's key
            parts[value] = (value in queued, _encode(state.prompt))
    return parts


def _draw(combat: Combat, base: str, members: list[Figure], is_open: bool) -> Html:
    if len(members) == 1:
        rows = [figure_row(combat, members[0], "figure")]
    else:
        rows = [group_row(combat, members, is_open)]
        rows += [figure_row(combat, each, "member") for each in members if is_open]
    return {row.id: _render(base, row) for row in rows}


@lru_cache(maxsize=8000)
def _render(base: str, row: Row) -> str:
    grid = fragments.render("fight/grid.html", boxes=row.boxes)
    return render_to_string("fight/row.html", {"row": row, "base": base, "grid": grid}).strip()
