"""What the engine asks of the referee next: figure keys and numbers, never words."""

from typing import Literal

from msgspec import Struct


class Modifier(Struct, frozen=True):
    reason: str
    amount: int  # added to the roll


class Odds(Struct, frozen=True, omit_defaults=True):
    dice: str
    weapon: str
    armor: str
    base: int  # the table's number
    modifiers: tuple[Modifier, ...] = ()
    breaks_on: int | None = None

    @property
    def needs(self) -> int:
        """What the bare dice must show (M1)."""
        return self.base - sum(modifier.amount for modifier in self.modifiers)


class Picks(Struct, frozen=True, omit_defaults=True):
    """D3: the sword hand's move and aim, and the height that a defender's shield blocks."""

    move: str
    aim: str
    block: str | None = None


class _Prompt(Struct, frozen=True, omit_defaults=True, tag=True):
    pass


class Muster(_Prompt, frozen=True):
    """The fight has not begun: add sides and figures."""


class Surprise(_Prompt, frozen=True):
    pass


class Initiative(_Prompt, frozen=True):
    first_to_roll: int


class Declarations(_Prompt, frozen=True):
    pass


class Shot(_Prompt, frozen=True):
    figure: int
    target: int
    odds: Odds
    band: str
    inches: int | None = None
    cover: int = 0
    waiting: bool = False  # R13's shot in step 6, which is never taken unasked
    instead_of: int | None = None  # the ordered target, when the rules allow no shot at it


class Blow(_Prompt, frozen=True):
    figure: int
    target: int
    odds: Odds
    left: int  # this one included
    holder: int | None = None  # of the first blow
    holder_by: str | None = None
    parriers: tuple[int, ...] = ()


class Fence(_Prompt, frozen=True):
    """A stage of a Minimal Melee Combat attack. It holds no picks until both are in."""

    figure: int
    target: int
    stage: Literal["initiative", "pick", "roll"]
    picker: int | None = None  # None when the app picks for both
    attack: Picks | None = None
    defense: Picks | None = None
    needs: int = 0  # or less


class Movement(_Prompt, frozen=True):
    figure: int
    foe: int | None = None
    contact: bool = False
    inches: int | None = None  # only when distance is tracked
    withdrawal: bool = False


class Deed(_Prompt, frozen=True):
    figure: int
    kind: Literal["cast", "act"]
    begun: bool = False  # done and logged; the referee is still adding its effects


class Morale(_Prompt, frozen=True):
    side: int
    cause: Literal["losses", "leader"]
    score: int


class Rout(_Prompt, frozen=True):
    side: int
    figures: tuple[int, ...]


class LastSide(_Prompt, frozen=True):
    side: int | None


class Over(_Prompt, frozen=True):
    winner: int | None


Attacking = Shot | Blow | Fence
Aimed = Attacking | Movement
Turn = Aimed | Deed
Prompt = Muster | Surprise | Initiative | Declarations | Turn | Morale | Rout | LastSide | Over
