"""Finding out which figures an answer of the rules depended on, by watching it being worked out."""

from collections.abc import Iterator, Mapping, ValuesView
from typing import TypeVar

from msgspec.structs import replace

from ..rules import engine
from ..rules.core.combat import Combat

Value = TypeVar("Value")


class _Watched(Mapping[int, Value]):
    """A dictionary that notes which keys are looked up, and whether it is gone through."""

    def __init__(self, inner: dict[int, Value]) -> None:
        self.inner = inner
        self.looked_up: set[int] = set()
        self.gone_through = False

    def __getitem__(self, key: int) -> Value:
        self.looked_up.add(key)
        return self.inner[key]

    def __iter__(self) -> Iterator[int]:
        self.gone_through = True
        return iter(self.inner)

    def __len__(self) -> int:
        self.gone_through = True
        return len(self.inner)

    def values(self) -> ValuesView[Value]:
        self.gone_through = True
        return self.inner.values()


class Watch:
    """`combat` is the same fight, for asking questions of."""

    def __init__(self, combat: Combat) -> None:
        self._figures = _Watched(combat.state.figures)
        self._engagements = _Watched(combat.state.engagements)
        state = replace(combat.state, figures=self._figures, engagements=self._engagements)
        self.combat = engine.survey(state, combat.rules)
        # Sorting the engagements by figure is not a use of them: each counts with its two figures.
        for figure in list(combat.state.figures.values())[:1]:
            self.combat.pairs(figure)
        self._engagements.gone_through = False

    def take_looked_up(self) -> tuple[int, ...] | None:
        """The keys of the figures that were looked up since the last call.

        None means that anything may have counted. Once the whole fight has been gone through it is
        always None, since the rules remember what they found and need not look again.
        """
        keys = tuple(self._figures.looked_up)
        self._figures.looked_up.clear()
        engagements = self._engagements.gone_through or self._engagements.looked_up
        return None if engagements or self._figures.gone_through else keys
