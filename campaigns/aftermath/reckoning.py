"""What a fight proposes to carry to the roster.

Each proposal is the character as it is now, plus the figure's change since the fight was last
settled. So a rest, or another fight, in between is neither lost nor counted twice.
"""

from dataclasses import dataclass
from fractions import Fraction

from msgspec.structs import replace

from referee.rules.actions import ammunition
from referee.rules.core.combat import Combat
from referee.rules.model import hit_dice, notation
from referee.rules.model.state import Figure

from ..models import Character
from ..roster import spells
from ..spoils import Share

POINTS_A_HIT_DIE = 100


@dataclass(frozen=True)
class Proposal:
    figure: Figure
    character: Character  # unsaved, for one of the party who is not in the roster
    seen: Share  # the figure now
    before: Share  # the figure when last settled, or when it joined
    hp: int
    ammunition: int | None
    spent: list[str]
    dead: bool
    typed_in: bool  # and not taken from the roster, though it may have a namesake there

    @property
    def died_since(self) -> bool:
        """In some other fight, or between fights."""
        return self.dead and not (self.seen.dead or self.before.died)


def propose(
    combat: Combat, figure: Figure, cast: list[str], character: Character, before: Share | None
) -> Proposal:
    def shots(count: int | None) -> int | None:
        return ammunition.shots_left(combat, replace(figure, ammunition=count))

    left = shots(figure.ammunition)
    seen = Share(character.key, figure.hp, left, tuple(cast), figure.status == "dead")
    typed_in = not (before or figure.character)
    if typed_in:
        before = Share(character.key, figure.max_hp, shots(character.stats.ammunition))
    before = before or Share(character.key, figure.joined_hp or 0, shots(figure.joined_ammunition))
    if left is not None:
        used = (left if before.ammunition is None else before.ammunition) - left
        left = max((shots(character.stats.ammunition) or 0) - used, 0)
    dead = character.dead if seen.dead == before.dead else seen.dead
    if before.died and figure.hp > before.hp:  # on its feet again, in the reopened fight
        dead = False
    taken_back = spells.without(before.spells, cast)
    return Proposal(
        figure,
        character,
        seen,
        before,
        hp=min(max(character.hp + figure.hp - before.hp, 0), character.max_hp),
        ammunition=left,
        spent=spells.without(character.spent, taken_back) + spells.without(cast, before.spells),
        dead=dead,
        typed_in=typed_in,
    )


def defeated(combat: Combat) -> list[Figure]:
    """Foes who are out of the fight, and did not get away."""
    return [
        each
        for each in combat.state.figures.values()
        if not combat.side(each.side).party
        if each.present and not each.standing and each.status != "fled"
    ]


def experience(figures: list[Figure]) -> int:
    return int(POINTS_A_HIT_DIE * sum(map(_hit_dice, figures)))


def _hit_dice(figure: Figure) -> Fraction:
    """Failing a record of them: its level, the dice it was rolled on, or what a d6 would need."""
    if figure.hd:
        dice = hit_dice.parse(figure.hd)
        return Fraction(dice.count or 1, dice.part)
    rolled = len(notation.parse(figure.hit_dice).faces) if figure.hit_dice else 0
    return Fraction(figure.level or rolled or max(round(figure.max_hp / 3.5), 1))
