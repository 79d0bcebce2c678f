"""The roster as HTML. An action changes few groups, so the rest are kept from the last time.

Nobody lists what a row shows, and nobody clears anything. Drawing a group notes which figures it
looked up, and its rows are used again only while those and its members are the same in every field.
"""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import msgspec
from django.template.loader import render_to_string

from ..kept import Kept
from ..ledger import Moment
from ..rules.core.combat import Combat
from ..rules.model.state import Figure, State
from ..rules.ruleset import Step
from ..snapshots import Snapshot
from ..wording.roster import Row, figure_row, group_row, side_row
from . import fragments
from .watching import Watch

Html = dict[str, str]  # by the id of each row


class _Group(NamedTuple):
    rows: Html
    size: int
    is_open: bool
    drawn_from: tuple[int, ...]  # its members, and the figures that were looked up


class _Roster(NamedTuple):
    occasion: int
    snapshot: Snapshot
    parts: dict[int, object]  # in the turn, by figure
    groups: dict[int, _Group]  # by the key of the first member


_last = Kept[_Roster]("rosters")  # by fight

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
    state = moment.combat.state
    snapshot = moment.just_saved or Snapshot.of(state)
    roster = _Roster(_occasion(moment, base), snapshot, _parts_in_the_turn(state), {})
    last = _last.get(moment.fight.pk)
    unchanged = _unchanged_groups(last, roster) if last and not afresh else {}
    rows, watch, open_groups = {}, Watch(moment.combat), set(moment.fight.open_groups)
    # Units go last. They look at the whole fight, and nothing drawn after that can be kept.
    for members in sorted(groups, key=lambda members: members[0].troops is not None):
        key, is_open = members[0].key, members[0].group in open_groups
        kept = unchanged.get(key)
        if kept and kept.size == len(members) and kept.is_open == is_open:
            rows[key], roster.groups[key] = kept.rows, kept
            continue
        rows[key] = _draw(watch.combat, base, members, is_open)
        if (looked_up := watch.take_looked_up()) is not None:
            drawn_from = (*(each.key for each in members), *looked_up)
            roster.groups[key] = _Group(rows[key], len(members), is_open, drawn_from)
    _last.put(moment.fight.pk, roster)
    return rows


def _unchanged_groups(last: _Roster, now: _Roster) -> dict[int, _Group]:
    """Those drawn only from figures that are as they were. One may still have gained a member."""
    if last.occasion != now.occasion:
        return {}
    changed = _changed_figures(last.snapshot, now.snapshot)
    changed.update(key for key, _ in last.parts.items() ^ now.parts.items())
    return {key: each for key, each in last.groups.items() if changed.isdisjoint(each.drawn_from)}


def _occasion(moment: Moment, base: str) -> int:
    """A fingerprint of what any row may depend on."""
    fields = [getattr(moment.combat.state, name) for name in _OCCASION]
    return hash((base, moment.fight.ruleset, _encode(fields)))


def _changed_figures(before: Snapshot, after: Snapshot) -> set[int]:
    """Those who differ in any field, or in any of their engagements."""
    change = before.change_to(after)
    found = set(map(int, change.touched("figures")))
    if change.touched("engagements"):
        for state in (before.part(change), after.part(change)):
            for pair in state.engagements.values():
                found |= {pair.attacker, pair.defender}
    return found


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
