"""What the players may know. Every page, sheet and export for them is made from a `Public`.

It works by allowing: a field or a kind of record that is not named here is a secret.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from msgspec.structs import replace

from ..rules.core import riders
from ..rules.model import prompts
from ..rules.model import records as r
from ..rules.model.state import Condition, Figure, State
from . import terms

UNSEEN = "Someone unseen"
# A foe's hit points are replaced by the number of one of these.
WOUNDS = ("down", "badly wounded", "wounded", "scratched", "unhurt")

_OUT_OF_SIGHT = ("hidden", "reserve", "removed")
# Whoever dies or slips away while hidden has still not been seen.
_IN_SIGHT = (None, "surrendered")
_PLAIN_TO_SEE = (
    "armor_class", "weapon", "missile", "build", "armor_lost", "arm_lost", "place",
    "horse", "barded", "dismounted", "engine", "crew", "troops",
)  # fmt: skip


class Public:
    """A fight as the players have seen it.

    `lines` is its log, or any part that includes every change of status.
    """

    def __init__(self, state: State, lines: Sequence[r.Line]) -> None:
        self._true = state
        self._now = {key for key, f in state.figures.items() if f.status in _OUT_OF_SIGHT}
        unseen_then = _unseen_at_each(lines)
        self._now |= unseen_then[-1] if lines else set()
        if state.phase == "muster":
            self._now |= {key for key in state.figures if self.is_foe(key)}
        self._sides = {f.side for f in state.figures.values() if f.key not in self._now}
        self.state = self.veiled(state)
        self.names = terms.Names(self.state)
        # One for each of the lines given, with None for a secret.
        self.in_place = [
            replace(line, record=record) if (record := self._told(line, then)) else None
            for line, then in zip(lines, unseen_then, strict=True)
        ]
        self.lines = [line for line in self.in_place if line]

    def is_foe(self, key: int) -> bool:
        return not self._true.sides[self._true.figures[key].side].party

    def veiled(self, state: State) -> State:
        """This or an earlier moment of the fight. The unseen are there, but hidden and nameless."""
        prompt = state.prompt
        up = getattr(prompt, "figure", None)
        public = (
            isinstance(prompt, prompts.Turn) and up not in self._now and not self.is_foe(up or 0)
        )
        return State(
            sides={key: side for key, side in state.sides.items() if key in self._sides},
            figures={key: self._figure(each) for key, each in state.figures.items()},
            engagements={
                key: pair
                for key, pair in state.engagements.items()
                if not {pair.attacker, pair.defender} & self._now
            },
            prompt=prompt if public else prompts.Declarations(),
            queue=state.queue,
            **{
                name: getattr(state, name)
                for name in ("round", "step", "phase", "ended", "duel", "band", "distance", "units")
            },
        )

    @property
    def up(self) -> int | None:
        """Whose turn it is. Of a foe they learn that much, and not what it is about to do."""
        prompt = self._true.prompt
        if not isinstance(prompt, prompts.Turn):
            return None
        key = getattr(prompt, "picker", None) or prompt.figure
        return None if key in self._now else key

    def _figure(self, figure: Figure) -> Figure:
        key = figure.key
        if key in self._now or figure.status in _OUT_OF_SIGHT:
            return Figure(key=key, name=UNSEEN, side=0, group=key, hp=1, max_hp=1, status="hidden")
        name = self._true.figures[key].alias or self._true.figures[key].name
        if not self.is_foe(key):
            aims = ("shoot", "close", "strike")
            astray = {aim: None for aim in aims if getattr(figure.order, aim) in self._now}
            return replace(figure, name=name, alias=None, order=replace(figure.order, **astray))
        return Figure(
            key=key,
            name=name,
            number=figure.number,
            side=figure.side,
            group=figure.group,
            hp=_wound(figure),
            max_hp=len(WOUNDS) - 1,
            status=figure.status,
            conditions=tuple(filter(None, map(_visible, figure.conditions))),
            **{field: getattr(figure, field) for field in _PLAIN_TO_SEE},
        )

    def _told(self, line: r.Line, then: frozenset[int]) -> r.Record | None:
        record = line.record

        def seen(*keys: int | None) -> bool:
            return not any(key in then or key in self._now for key in keys)

        def ours(*keys: int) -> bool:
            return seen(*keys) and not any(map(self.is_foe, keys))

        def those_seen(keys: Iterable[int]) -> tuple[int, ...]:
            return tuple(filter(seen, keys))

        match record:
            case r.Began() | r.Reopened() | r.CameBack():
                return record
            case r.Ended(winner):
                return record if winner in self._sides else replace(record, winner=None)
            case r.Surprised(sides, rolls) | r.InitiativeSet(sides, rolls):
                sides = tuple(side for side in sides if side in self._sides)
                rolls = tuple(pair for pair in rolls if pair[0] in self._sides)
                return replace(record, sides=sides, rolls=rolls)
            case _ if not line.round:
                return None  # the referee's preparations
            case r.Attacked(figure, target) if seen(target):
                if self.is_foe(figure):  # its modifiers would tell its hit dice
                    odds = replace(record.odds, base=record.odds.needs, modifiers=())
                    record = replace(record, odds=odds)
                if record.outright and self.is_foe(target):  # that damage is its hit points
                    record = replace(record, damage=0)
                # A blow from the dark is felt, and the players keep count of their own wounds.
                return record if seen(figure) or figure in self._now else None
            case r.Engaged() | r.Disengaged() | r.Revealed() | r.Struck() | r.TableChosen():
                return record if seen(record.figure, record.target) else None
            case r.Bombarded() | r.UnitRolled():
                return record if seen(record.figure, record.target) else None
            case r.AttacksFirst(_, rolls) if seen(*(key for key, _ in rolls)):
                return record
            case r.Fell() | r.Withdrew() | r.Damaged() | r.Wounded() if seen(record.figure):
                return record
            case r.HorseHurt() | r.Thrown() | r.Mounted() | r.DrivenBack() | r.FellWide():
                return record if seen(record.figure) else None
            case r.Slew(figure, figures) if seen(figure, *figures):
                return record
            case r.Reacted(figure, result) if seen(figure) and result not in ("holds", "waived"):
                return record
            case r.UnitChecked(figure) if ours(figure) and seen(record.charged_by):
                return record
            case r.Moved(figure, _, toward) if seen(figure):
                return record if ours(figure) and seen(toward) else replace(record, toward=None)
            case r.Performed(figure) if seen(figure):
                return record if ours(figure) else replace(record, what=None)
            case r.Disrupted(figure) if seen(figure):
                return record if ours(figure) else replace(record, spell="a spell")
            case r.Passed() | r.Waits() | r.Barred() | r.Healed() | r.Copied():
                return record if ours(record.figure) else None
            case r.MoraleChecked(side, _, failed) if self._true.sides[side].party:
                return record if side in self._sides and seen(*failed) else None
            case r.Arrived(figures) | r.StatusSet(figures) if keys := those_seen(figures):
                known = getattr(record, "side", None) in (None, *self._sides)
                return replace(record, figures=keys) if known else None
            case r.ConditionBegan(figures, condition) if keys := those_seen(figures):
                shown = condition if ours(*keys) else _visible(condition)
                return r.ConditionBegan(keys, shown) if shown else None
            case r.ConditionEnded(figures) if (keys := those_seen(figures)) and ours(*keys):
                return replace(record, figures=keys)
        return None


def _unseen_at_each(lines: Sequence[r.Line]) -> list[frozenset[int]]:
    """Who was out of sight once each line had happened."""
    unseen, found = frozenset[int](), []
    for line, following in pairwise([*lines, None]):
        record = line.record if line else None
        if isinstance(record, r.Arrived) and following:
            record = following.record  # figures are added first, and hidden in the next line
            if not (isinstance(record, r.StatusSet) and record.status in _OUT_OF_SIGHT):
                record = None
        if isinstance(record, r.StatusSet | r.Copied):
            keys = record.figures if isinstance(record, r.StatusSet) else (record.figure,)
            if record.status in _OUT_OF_SIGHT:
                unseen = unseen.union(keys)
            elif record.status in _IN_SIGHT:
                unseen = unseen.difference(keys)
        found.append(unseen)
    return found


def _wound(figure: Figure) -> int:
    if figure.hp <= 0 or figure.hp >= figure.max_hp:
        return 0 if figure.hp <= 0 else len(WOUNDS) - 1
    return -(-3 * figure.hp // figure.max_hp)


def _visible(condition: Condition) -> Condition | None:
    """Any other word on a foe is the referee's reminder, and so is how long one lasts."""
    shows = condition.out or condition.name in (riders.PRONE, riders.STUNNED)
    return Condition(condition.name, condition.out) if shows else None
