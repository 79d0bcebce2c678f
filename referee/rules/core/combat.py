"""A state with its ruleset and dice: the one argument that every rule takes."""

from collections.abc import Collection, Iterable

from ..model import records
from ..model.dice import Caption, Cup
from ..model.notation import Dice, Pool
from ..model.prompts import Prompt
from ..model.refusals import Prohibited, Prohibition, Refusal
from ..model.state import Engagement, Figure, Order, Side, State
from ..ruleset import Ruleset
from .protocols import System


class Combat:
    def __init__(self, state: State, rules: Ruleset, system: System, cup: Cup) -> None:
        self.state = state
        self.rules = rules
        self.house = rules.house
        self.system = system
        self.cup = cup
        self.allowed: Collection[str] = ()
        self.lines: list[records.Line] = []
        self.orders_stale = False
        self.morale_stale = True  # whether a check may have fallen due since the last look
        self._foes: dict[tuple[int, bool], list[Figure]] = {}
        self._standing: dict[int, Figure] | None = None
        self._afflicted: list[Figure] | None = None
        self._sides_standing: set[int] | None = None
        self._lineups: dict[bool, list[int]] = {}
        self._units: dict[int, list[Figure]] = {}
        self._clashing: set[int] | None = None
        self._pairs: dict[int, list[Engagement]] = {}
        for pair in state.engagements.values():
            self._index(pair)

    def log(self, record: records.Record) -> None:
        self.lines.append(records.Line(self.state.round, self.state.step, record))

    def roll(self, dice: Dice, caption: Caption, ask: bool = False) -> int:
        return self.cup.roll(dice, caption, self.state.sides[caption.side].app_rolls and not ask)

    def count(self, pool: Pool, caption: Caption) -> int:
        return self.cup.count(pool, caption, self.state.sides[caption.side].app_rolls)

    def forbid(self, names: Iterable[str], figure: Figure, target: Figure | None = None) -> None:
        """Stop at these prohibitions, unless the referee has allowed every one."""
        found = [Prohibition(name, figure.key, target.key if target else None) for name in names]
        if any(each.name not in self.allowed for each in found):
            raise Prohibited(found)
        for each in found:
            self.log(records.Overruled(each))

    # Sides and figures

    def side(self, key: int) -> Side:
        if key not in self.state.sides:
            raise Refusal("That side is not in this fight.")
        return self.state.sides[key]

    def figure(self, key: int) -> Figure:
        try:
            return self.state.figures[key]
        except KeyError:
            raise Refusal("That figure is not in this fight.") from None

    def chosen(self, keys: Iterable[int]) -> list[Figure]:
        figures = [self.figure(key) for key in dict.fromkeys(keys)]
        if not figures:
            raise Refusal("Choose at least one figure.")
        return figures

    def sides_in_order(self) -> list[Side]:
        return sorted(self.state.sides.values(), key=lambda side: side.initiative)

    def precedence(self, figure: Figure) -> tuple[int, int, int]:
        """R1: by initiative, then as listed, with each group together."""
        return self.state.sides[figure.side].initiative, figure.group, figure.key

    def lineup(self, volley: bool) -> list[int]:
        """Who may have a turn, in order. One who comes back into the fight is requeued."""
        if volley not in self._lineups:
            figures = [
                each
                for each in self.state.figures.values()
                if (each.missile or each.engine if volley else each.hp > 0 and not each.status)
            ]
            self._lineups[volley] = [each.key for each in sorted(figures, key=self.precedence)]
        return self._lineups[volley].copy()

    def reordered(self) -> None:
        """Call after a change to initiative."""
        self._lineups.clear()

    def members(self, group: int) -> list[Figure]:
        figures = self.state.figures.values()
        return [each for each in figures if each.group == group and each.status != "removed"]

    def foes(self, side: int, unlocked: bool = False) -> list[Figure]:
        """The other sides' standing figures, as listed."""
        if (side, unlocked) not in self._foes:
            self._foes[side, unlocked] = [
                each
                for each in self.standing().values()
                if each.side != side and each.hp > 0
                if not (unlocked and self.locked(each))
            ]
        return self._foes[side, unlocked]

    def standing(self) -> dict[int, Figure]:
        """As listed. Late in a fight these are few, and so much quicker to go through."""
        if self._standing is None:
            self._standing = {key: f for key, f in self.state.figures.items() if f.standing}
        return self._standing

    def afflicted(self) -> list[Figure]:
        if self._afflicted is None:
            self._afflicted = [each for each in self.state.figures.values() if each.conditions]
        return self._afflicted

    def sides_standing(self) -> set[int]:
        if self._sides_standing is None:
            self._sides_standing = {each.side for each in self.standing().values()}
        return self._sides_standing

    def winner(self) -> int | None:
        """The side that is left, if only one is."""
        standing = self.sides_standing()
        return min(standing) if len(standing) == 1 else None

    def fortune_changed(self, figure: Figure) -> None:
        """Call after anything that may have put a figure in or out of the fight."""
        self._foes.clear()
        self._lineups.clear()
        self._standing = self._afflicted = self._sides_standing = None
        self.orders_stale = self.morale_stale = True
        if figure.troops or self.state.units:
            self.state.units = True
            self.regrouped()
            self._hand_on(figure)
        if not figure.standing:
            self.release(figure)
            call = self.state.call
            if call and not call.begun and figure.key in (call.figure, call.target):
                self.state.call = None

    def restraints(self, figure: Figure, by_spell: bool = True) -> list[str]:
        """What keeps a figure from doing anything at all this round."""
        found = [] if figure.standing else ["out"]
        if (
            self.house.surprise_costs_a_round
            and self.state.round == 1
            and self.state.sides[figure.side].surprised
        ):
            found.append("surprised")
        if figure.conditions and not found and any(c.name == "stunned" for c in figure.conditions):
            found.append("stunned")  # by a fall from its horse, which leaves it in the fight
        order = figure.order
        if by_spell and (order.spell or figure.tally.spell) and self.bound_by_spell(figure, order):
            found.append("casting")
        return found

    def bound_by_spell(self, figure: Figure, order: Order) -> bool:
        """R11: whether a spell, in this order or already tried, bars moving and attacking."""
        return bool(order.spell or figure.tally.spell) and not self.house.casters_may_act

    # Engagements (R12, M5)

    def pairs(self, figure: Figure) -> list[Engagement]:
        return self._pairs.get(figure.key, [])

    def pair(self, one: Figure, other: Figure) -> Engagement | None:
        for each in self._pairs.get(one.key, ()):
            if each.other(one.key) == other.key:
                return each
        return None

    def locked_with(self, figure: Figure) -> list[Figure]:
        return [self.state.figures[pair.other(figure.key)] for pair in self.pairs(figure)]

    def locked(self, figure: Figure) -> bool:
        if self._pairs.get(figure.key):
            return True
        return figure.troops is not None and self.clashing(figure)

    def engage(self, attacker: Figure, defender: Figure) -> Engagement:
        if pair := self.pair(attacker, defender):
            return pair
        state = self.state
        state.engagements_formed += 1
        pair = Engagement(state.engagements_formed, attacker.key, defender.key)
        state.engagements[pair.key] = pair
        self._index(pair)
        self._foes.clear()
        self._clashing = None
        return pair

    def disengage(self, pair: Engagement) -> None:
        del self.state.engagements[pair.key]
        self._pairs[pair.attacker].remove(pair)
        self._pairs[pair.defender].remove(pair)
        self._foes.clear()
        self._clashing = None

    def release(self, figure: Figure) -> None:
        for pair in list(self.pairs(figure)):
            self.disengage(pair)

    def _index(self, pair: Engagement) -> None:
        self._pairs.setdefault(pair.attacker, []).append(pair)
        self._pairs.setdefault(pair.defender, []).append(pair)

    # Units

    def unit(self, figure: Figure) -> list[Figure]:
        """The troops who stand in this figure's group."""
        if figure.group not in self._units:
            members = self.members(figure.group)
            self._units[figure.group] = [each for each in members if each.troops and each.standing]
        return self._units[figure.group]

    def clashing(self, figure: Figure) -> bool:
        """Whether it stands in a unit that is locked with another."""
        if self._clashing is None:
            self._clashing, figures = set(), self.state.figures
            for pair in self.state.engagements.values():
                one, other = figures[pair.attacker], figures[pair.defender]
                if one.troops and other.troops and one.group != other.group:
                    self._clashing |= {one.group, other.group}
        return figure.group in self._clashing and bool(figure.troops) and figure.standing

    def regrouped(self) -> None:
        self._units, self._clashing, self.morale_stale = {}, None, True
        self._lineups.clear()
        self._foes.clear()

    def _hand_on(self, figure: Figure) -> None:
        """A unit stays locked when the figure that held its engagement is out."""
        for pair in list(self.pairs(figure)) if figure.troops and not figure.standing else ():
            foe = self.state.figures[pair.other(figure.key)]
            if foe.troops and foe.group != figure.group and (heirs := self.unit(figure)):
                setattr(pair, "attacker" if foe.key == pair.defender else "defender", heirs[0].key)
                pair.holder = pair.higher = None
                self._pairs[figure.key].remove(pair)
                self._pairs.setdefault(heirs[0].key, []).append(pair)

    # The queue

    def answered(self, prompt: Prompt) -> None:
        if self.state.pending[:1] == (prompt,):
            self.state.pending = self.state.pending[1:]

    @property
    def in_melee(self) -> bool:
        return self.state.step == 5 and self.state.phase == "main"

    def requeue(self, figures: Iterable[Figure]) -> None:
        """Give these figures a look in at this phase, without displacing whoever is up."""
        state = self.state
        if state.phase not in ("main", "volley") or self.in_melee:
            return
        up = state.queue[:1]
        rest = {*state.queue, *(each.key for each in figures)} - set(up)
        state.queue = up + sorted(rest, key=lambda key: self.precedence(state.figures[key]))

    def dequeue(self, figure: Figure) -> None:
        if figure.key in self.state.queue and not self.in_melee:
            self.state.queue.remove(figure.key)
