"""A state with its ruleset and dice: the one argument that every rule takes."""

from collections.abc import Collection, Iterable
from typing import Literal, Protocol

from . import commands, records
from .dice import Caption, Cup
from .notation import Dice
from .prompts import Attacking, Blow, Fence, Odds
from .refusals import Prohibited, Prohibition, Refusal
from .ruleset import Ruleset
from .state import Engagement, Figure, Order, Side, State, Stats

Outcome = Literal["hurt", "unhurt", "unfinished"]


class System(Protocol):
    """How shots and blows are resolved. The round decides only when."""

    def can_hit(self, combat: "Combat", shooter: Figure, target: Figure, band: int) -> bool: ...

    def shot_odds(
        self, combat: "Combat", shooter: Figure, target: Figure, band: int, cover: int
    ) -> Odds: ...

    def next_blow(self, combat: "Combat") -> Blow | Fence | None: ...

    def blow(self, combat: "Combat", striker: Figure, target: Figure) -> Blow | Fence: ...

    def blow_hindrances(self, combat: "Combat", striker: Figure, target: Figure) -> list[str]: ...

    def hold_blows(self, combat: "Combat", striker: Figure) -> None: ...

    def end_melee(self, combat: "Combat") -> None: ...

    def attack(self, combat: "Combat", prompt: Attacking, command: commands.Attack) -> Outcome:
        """Resolve and log a shot or blow, or one stage of it."""

    def hit_points(self, stats: Stats) -> int | None:
        """Those that the record itself settles, if the system has it so."""

    def armor(self, combat: "Combat", figure: Figure) -> tuple[str, int]: ...

    def harm(self, combat: "Combat", figure: Figure, amount: int) -> None: ...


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
        self._foes: dict[tuple[int, bool], list[Figure]] = {}
        self._sides_standing: set[int] | None = None
        self._pairs: dict[int, list[Engagement]] = {}
        for pair in state.engagements.values():
            self._index(pair)

    def log(self, record: records.Record) -> None:
        self.lines.append(records.Line(self.state.round, self.state.step, record))

    def roll(self, dice: Dice, caption: Caption, ask: bool = False) -> int:
        return self.cup.roll(dice, caption, self.state.sides[caption.side].app_rolls and not ask)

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
        if key not in self.state.figures:
            raise Refusal("That figure is not in this fight.")
        return self.state.figures[key]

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

    def members(self, group: int) -> list[Figure]:
        figures = self.state.figures.values()
        return [each for each in figures if each.group == group and each.status != "removed"]

    def foes(self, side: int, unlocked: bool = False) -> list[Figure]:
        """The other sides' standing figures, as listed."""
        if (side, unlocked) not in self._foes:
            self._foes[side, unlocked] = [
                each
                for each in self.state.figures.values()
                if each.side != side and each.hp > 0 and each.standing
                if not (unlocked and self.locked(each))
            ]
        return self._foes[side, unlocked]

    def sides_standing(self) -> set[int]:
        if self._sides_standing is None:
            figures = self.state.figures.values()
            self._sides_standing = {each.side for each in figures if each.standing}
        return self._sides_standing

    def fortune_changed(self, figure: Figure) -> None:
        """Call after anything that may have put a figure in or out of the fight."""
        self._foes.clear()
        self._sides_standing = None
        self.orders_stale = True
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
        if by_spell and self.bound_by_spell(figure, figure.order):
            found.append("casting")
        return found

    def bound_by_spell(self, figure: Figure, order: Order) -> bool:
        """R11: whether a spell, in this order or already tried, bars moving and attacking."""
        return bool(order.spell or figure.tally.spell) and not self.house.casters_may_act

    # Engagements (R12, M5)

    def pairs(self, figure: Figure) -> list[Engagement]:
        return self._pairs.get(figure.key, [])

    def pair(self, one: Figure, other: Figure) -> Engagement | None:
        return next((each for each in self.pairs(one) if each.other(one.key) == other.key), None)

    def locked_with(self, figure: Figure) -> list[Figure]:
        return [self.state.figures[pair.other(figure.key)] for pair in self.pairs(figure)]

    def locked(self, figure: Figure) -> bool:
        return bool(self._pairs.get(figure.key))

    def engage(self, attacker: Figure, defender: Figure) -> Engagement:
        if pair := self.pair(attacker, defender):
            return pair
        state = self.state
        state.engagements_formed += 1
        pair = Engagement(state.engagements_formed, attacker.key, defender.key)
        state.engagements[pair.key] = pair
        self._index(pair)
        self._foes.clear()
        return pair

    def disengage(self, pair: Engagement) -> None:
        del self.state.engagements[pair.key]
        self._pairs[pair.attacker].remove(pair)
        self._pairs[pair.defender].remove(pair)
        self._foes.clear()

    def release(self, figure: Figure) -> None:
        for pair in list(self.pairs(figure)):
            self.disengage(pair)

    def _index(self, pair: Engagement) -> None:
        self._pairs.setdefault(pair.attacker, []).append(pair)
        self._pairs.setdefault(pair.defender, []).append(pair)

    # The queue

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
