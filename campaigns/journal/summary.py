"""A fight in short: its outcome, turning points, casualties and each side's strength."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, islice

from referee import history, ledger
from referee.rules.model import records as r
from referee.rules.model.state import Figure, State
from referee.wording import lines as wording
from referee.wording import terms
from referee.wording.audience import Public

from ..models import Chronicle
from . import scores


@dataclass(frozen=True)
class Toll:
    side: str
    standing: int
    present: int
    losses: list[str]  # such as "down: Orc 1–3"


@dataclass(frozen=True)
class Strength:
    """At the start, and after each round."""

    side: str
    figures: list[int]
    hit_points: list[int]  # for the players, empty


class Summary:
    """With `for_players`, everything in it has been through their filter."""

    def __init__(self, pk: int, for_players: bool = False) -> None:
        moment = ledger.from_head(pk)
        self.fight, self.state, self.for_players = moment.fight, moment.combat.state, for_players
        entry = Chronicle.objects.filter(pk=pk).first()
        if entry and (spoils := entry.spoils).version == self.fight.version:
            for key, share in spoils.shares.items():
                if share.died and self.state.figures[key].present:
                    self.state.figures[key].status = "dead"
        self.actions = history.actions(self.fight)
        self.lines = [line for action in self.actions for line in action.lines]
        self._last_of_round = {ln.round: past.entry for past in self.actions for ln in past.lines}
        self._veiled: Callable[[State], State] = lambda state: state
        if for_players:
            public = Public(self.state, self.lines)
            self.state, self.lines, self._veiled = public.state, public.lines, public.veiled
            told = iter(public.in_place)
            self.actions = [
                replace(past, rolls=[], lines=list(filter(None, islice(told, len(past.lines)))))
                for past in self.actions
            ]
        self.names = terms.Names(self.state)
        self.unit = "turn" if self.state.duel else "round"

    @cached_property
    def scores(self) -> defaultdict[int, scores.Score]:
        return scores.of(self.actions)

    @cached_property
    def told(self) -> list[wording.Told]:
        return wording.tell(self.names, self.lines)

    @property
    def outcome(self) -> str:
        when = f"{self.unit} {self.state.round}"
        if not self.state.ended:
            return f"Still open, in {when}" if self.state.round else "Not begun"
        end = next(ln.record for ln in reversed(self.lines) if isinstance(ln.record, r.Ended))
        how = "A draw" if end.drawn else "Ended with no victor"
        how = f"Victory to {self.names.side(end.winner)}" if end.winner else how
        return f"{how}, in {when}" if self.state.round else how

    @property
    def tolls(self) -> list[Toll]:
        found = []
        for side in self.state.sides.values():
            present = [f for f in self.state.figures.values() if f.side == side.key and f.present]
            out = sorted((each for each in present if not each.standing), key=_fate)
            losses = [f"{fate}: {terms.figures(run, most=20)}" for fate, run in groupby(out, _fate)]
            found += [Toll(side.name, len(present) - len(out), len(present), losses)] * bool(
                present
            )
        return found

    @property
    def turning_points(self) -> list[tuple[int, list[str]]]:
        """By round."""
        points: dict[int, list[str]] = defaultdict(list)
        blood_drawn = False
        for round, run in groupby(self.lines, lambda line: line.round):
            fallen = []
            for line in run:
                record = line.record
                if isinstance(record, r.Fell):
                    fallen.append(record.figure)
                elif round and _turns_a_fight(record):
                    points[round].append(wording.sentence(self.names, record))
                elif not blood_drawn and (blow := _lands(self.names, record)):
                    blood_drawn = True
                    points[round].append(f"First blood: {blow}.")
            if fallen:
                points[round].append(self._fallen(sorted(set(fallen))))
        return sorted(points.items())

    @cached_property
    def strengths(self) -> list[Strength]:
        entries, entry = [], self.actions[0].entry if self.actions else self.fight.head_id or 0
        for round in range(self.state.round + 1):
            # A round played on paper may have no line, and stands as the one before it.
            entries.append(entry := self._last_of_round.get(round, entry))
        found = {key: Strength(side.name, [], []) for key, side in self.state.sides.items()}
        states = {each: self._veiled(ledger.at(self.fight, each).state) for each in set(entries)}
        for entry in entries:
            standing = [each for each in states[entry].figures.values() if each.standing]
            for key, strength in found.items():
                hit_points = [each.hp for each in standing if each.side == key]
                strength.figures.append(len(hit_points))
                if not self.for_players:
                    strength.hit_points.append(sum(hit_points))
        return [each for each in found.values() if any(each.figures)]

    def _fallen(self, keys: list[int]) -> str:
        figures = [self.state.figures[key] for key in keys]
        leads = any(each.leader for each in figures)
        falls = "falls" if len(figures) == 1 else "fall"
        return f"{terms.figures(figures, most=12)} {falls}{': a side has lost its leader' * leads}."


def _fate(figure: Figure) -> str:
    return terms.fate(figure) or next((c.name for c in figure.conditions if c.out), "out")


def _turns_a_fight(record: r.Record) -> bool:
    match record:
        case r.Performed(_, "cast") | r.Disrupted() | r.Arrived() | r.CameBack() | r.Thrown():
            return True
        case r.Reacted():
            return record.result.startswith(("falls_back", "retreats"))  # the rest set a status
        case r.FoughtOn():
            return record.side is not None
        case r.Wounded():
            return record.arm
        case r.MoraleChecked():
            return bool(record.failed)
        case r.StatusSet():
            return record.status != "removed"
        case r.ConditionBegan():
            return record.condition.out
    return False


def _lands(names: terms.Names, record: r.Record) -> str | None:
    match record:
        case r.Attacked(figure, target, _, _, "hit") | r.Struck(figure, target, _, _, True):
            return f"{names(figure)} hits {names(target)}"
        case r.UnitRolled(figure, target) if record.kills:
            return f"{names.unit(figure)} hit {names.unit(target)}"
    return None
