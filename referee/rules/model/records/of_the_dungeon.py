"""What happens in ranks, in flight and in a chase."""

from typing import Literal

from .of_the_round import _Record

ChaseEnd = Literal["let_go", "gave_up", "shaken_off", "called_off", "caught"]


class FrontageSet(_Record, frozen=True):
    sides: tuple[tuple[int, int | None], ...]  # side and places


class RanksFormed(_Record, frozen=True):
    side: int
    ranks: tuple[tuple[int, ...], ...]


class SteppedUp(_Record, frozen=True):
    figure: int
    rear: bool = False  # into the rank that faces foes from behind


class ChangedPlaces(_Record, frozen=True):
    figure: int
    target: int
    relieved: bool = False


class CameFromBehind(_Record, frozen=True):
    figures: tuple[int, ...]
    side: int  # the one that they are behind
    surprised: bool
    roll: int | None = None


class SideRuns(_Record, frozen=True):
    side: int


class StoppedRunning(_Record, frozen=True):
    side: int


class Carries(_Record, frozen=True):
    figure: int
    target: int


class GotClear(_Record, frozen=True):
    figure: int
    carrying: int | None = None


class LeftBehind(_Record, frozen=True):
    figures: tuple[int, ...]


class ChaseBegan(_Record, frozen=True):
    side: int  # the one that runs
    gap: int


class Chased(_Record, frozen=True):
    """A round of the chase."""

    side: int
    old_gap: int
    gap: int


class TriedShaking(_Record, frozen=True):
    how: str
    roll: int
    number: int  # at or under which they follow, or for what is dropped, stop
    shaken: bool


class ChaseEnded(_Record, frozen=True):
    side: int
    how: ChaseEnd


class Rolled(_Record, frozen=True):
    """Dice that the referee rolled for some purpose of his own."""

    dice: str
    total: int


OfTheDungeon = (
    FrontageSet | RanksFormed | SteppedUp | ChangedPlaces | CameFromBehind
    | SideRuns | StoppedRunning | Carries | GotClear | LeftBehind
    | ChaseBegan | Chased | TriedShaking | ChaseEnded | Rolled
)  # fmt: skip
