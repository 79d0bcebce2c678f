"""Both sides' ranks, as the fight sheet draws them along a passage."""

from typing import NamedTuple

from referee.rules.core import ranks
from referee.rules.core.combat import Combat
from referee.rules.core.ranks import Front
from referee.rules.model.state import Figure, Side
from referee.wording import terms

MOST_RANKS = 6  # of one formation; the rest are only counted


class Place(NamedTuple):
    name: str = ""  # none, for an empty one
    width: int = 1
    doing: str = ""


class Formation(NamedTuple):
    title: str
    ranks: list[list[Place]]  # the front first
    more: int  # figures in the ranks that are not drawn
    faces_right: bool


def drawn(combat: Combat) -> dict[str, object] | None:
    """The party faces right. Whoever has come from behind is beyond the rear of its foes."""
    if not combat.state.passage:
        return None
    first, *others = sorted(combat.state.sides.values(), key=lambda each: not each.party)
    along = [
        *(_formation(combat, side, behind=True, faces_right=True) for side in others),
        _formation(combat, first, behind=False, faces_right=True),
        *(_formation(combat, side, behind=False, faces_right=False) for side in others),
        _formation(combat, first, behind=True, faces_right=False),
    ]
    return {
        "formations": [each for each in along if each.ranks],
        "reaching": terms.listing([terms.thing(each) for each in ranks.REACH]),
        "second_rank_shot": ranks.SECOND_RANK_SHOT,
        "cover": ranks.COVER_BEHIND,
    }


def _formation(combat: Combat, side: Side, behind: bool, faces_right: bool) -> Formation:
    rows = ranks.of(combat, Front(side.key, behind))
    title = [side.name, "from behind" * behind, f"{side.frontage} abreast" * bool(side.frontage)]
    return Formation(
        ", ".join(filter(None, title)),
        [_places(combat, side, each) for each in rows[:MOST_RANKS]],
        sum(map(len, rows[MOST_RANKS:])),
        faces_right,
    )


def _places(combat: Combat, side: Side, rank: list[Figure]) -> list[Place]:
    """The empty places come last, since the rules count places and not files."""
    taken = [Place(each.label, ranks.width(combat, each), _doing(combat, each)) for each in rank]
    empty = ranks.free_places(combat, side.key, rank) if side.frontage else 0
    return taken + [Place()] * empty


def _doing(combat: Combat, figure: Figure) -> str:
    pairs = combat.pairs(figure)
    keys = [each.defender if each.attacker == figure.key else each.attacker for each in pairs]
    if keys:
        return f"with {terms.figures([combat.figure(each) for each in keys])}"
    if reached := ranks.in_reach(combat, figure):
        return f"reaches {terms.figures(reached)}"
    return ""
