"""The roster as HTML. An action changes few groups, so the rest are kept from the last time."""

from collections import defaultdict
from functools import lru_cache

import msgspec
from django.template.loader import render_to_string

from ..ledger import Moment
from ..rules.core import units
from ..rules.core.combat import Combat
from ..rules.model.state import Figure
from ..wording.roster import Row, figure_row, group_row, side_row
from . import fragments

Html = dict[str, str]  # by the id of each row

_last: tuple[bytes, dict[bytes, Html]] = (b"", {})


def html(moment: Moment, base: str, afresh: bool = False) -> Html:
    global _last
    combat, state = moment.combat, moment.combat.state
    groups: dict[int, dict[int, list[Figure]]] = defaultdict(lambda: defaultdict(list))
    for figure in state.figures.values():
        if figure.status != "removed":
            groups[figure.side][figure.group].append(figure)
    when = (state.round, state.step, state.phase, state.band, state.distance)
    occasion = msgspec.msgpack.encode((base, moment.fight.ruleset, state.sides, when))
    last_occasion, kept = _last
    kept = kept if last_occasion == occasion and not afresh else {}
    open_groups, queued = set(moment.fight.open_groups), set(state.queue)
    rows: Html = {}
    drawn = {}
    for side in combat.sides_in_order():
        row = side_row(combat, side, [f for each in groups[side.key].values() for f in each])
        rows[row.id] = _render(base, row)
        for key, members in groups[side.key].items():
            facts = _facts(combat, members, key in open_groups, queued)
            drawn[facts] = kept.get(facts) or _draw(combat, base, members, key in open_groups)
            rows |= drawn[facts]
    _last = occasion, drawn
    return rows


def _facts(combat: Combat, members: list[Figure], is_open: bool, queued: set[int]) -> bytes:
    """All that a group's rows depend on, besides the occasion. Random play checks this."""
    figures, prompt = combat.state.figures, combat.state.prompt
    on_stage = [getattr(prompt, role, None) for role in ("figure", "target", "foe")]
    facts: list[object] = [is_open, members]
    for member in members:
        order, pairs = member.order, combat.pairs(member)
        named = (order.shoot, order.close, order.strike, *(p.other(member.key) for p in pairs))
        facts += [figures[key].label for key in named if key]
        facts += len(pairs), member.key in queued, member.key in on_stage and prompt
        if order.shoot:
            facts += figures[order.shoot], combat.locked(figures[order.shoot])
    if troops := next((each for each in members if each.troops), None):
        foes = units.locked_with(combat, troops)
        facts.append([foe.key for foe in foes])
        aims = (
            key
            for each in members
            for key in (each.order.shoot, each.order.close, each.order.strike)
        )
        foes += [figures[key] for key in aims if key]
        for foe in {foe.group: foe for foe in foes}.values():
            facts.append([each.label for each in combat.unit(foe)])
    return msgspec.msgpack.encode(facts)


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
