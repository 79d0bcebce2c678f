"""The one source of dice: recorded, typed, rolled by the app, or asked for."""

from collections.abc import Sequence
from random import Random

from msgspec import Struct

from .notation import D6, Dice, Pool
from .refusals import Refusal


class Caption(Struct, frozen=True, omit_defaults=True):
    """What a roll is for. It is also the key by which a recorded roll is found again."""

    purpose: str
    side: int
    figure: int | None = None
    target: int | None = None


class Roll(Struct, frozen=True, omit_defaults=True):
    caption: Caption
    dice: str
    shown: int  # the bare dice, before any bonus
    typed: bool = False


class Ask(Struct, frozen=True):
    caption: Caption
    dice: str


class RollNeeded(Exception):
    """Pauses an action, which runs again from its start once the roll is known."""

    def __init__(self, ask: Ask) -> None:
        super().__init__(ask)
        self.ask = ask


class Cup:
    """The dice of one action.

    `typed` answers the first roll that is not in `recorded`; failing that, `roll_next` has the
    app roll it. With `roll_all` the app rolls the rest too, whoever they belong to.
    """

    def __init__(
        self,
        generator: Random,
        recorded: Sequence[Roll] = (),
        typed: int | None = None,
        roll_next: bool = False,
        roll_all: bool = False,
    ) -> None:
        self.generator = generator
        self.recorded = list(recorded)
        self.typed = typed
        self.roll_next = roll_next
        self.roll_all = roll_all
        self.rolls: list[Roll] = []
        self._real_dice: set[int] = set()

    def roll(self, dice: Dice, caption: Caption, by_app: bool) -> int:
        if not dice.faces:
            return dice.bonus
        roll = self._recall(dice, caption) or self._fresh(dice, caption, by_app)
        self.rolls.append(roll)
        if roll.typed:
            # Whoever typed the attack has real dice in hand, so ask for the damage too.
            self._real_dice.add(caption.side)
        return roll.shown + dice.bonus

    def count(self, pool: Pool, caption: Caption, by_app: bool) -> int:
        """How many of these dice hit. It is recorded, and typed, as one number."""
        if not pool.count:
            return 0
        roll = self._recall(pool, caption)
        if roll is None and self.typed is not None:
            hits, self.typed = self.typed, None
            if not 0 <= hits <= pool.count:
                raise Refusal(
                    f"Type how many of the dice show {pool.kills_on} or more, "
                    f"from 0 to {pool.count}."
                )
            roll = Roll(caption, str(pool), hits, typed=True)
        if roll is None:
            start, by_app = len(self.rolls), by_app or self.roll_next
            try:
                shown = [self.roll(D6, caption, by_app) for _ in range(pool.count)]
            except RollNeeded:
                raise RollNeeded(Ask(caption, str(pool))) from None
            del self.rolls[start:]
            roll = Roll(caption, str(pool), sum(die >= pool.kills_on for die in shown))
        self.rolls.append(roll)
        return roll.shown

    def _recall(self, dice: Dice | Pool, caption: Caption) -> Roll | None:
        for index, roll in enumerate(self.recorded):
            if roll.caption == caption and roll.dice == str(dice):
                return self.recorded.pop(index)
        return None

    def _fresh(self, dice: Dice, caption: Caption, by_app: bool) -> Roll:
        asked_for, self.roll_next = self.roll_next, False
        if self.typed is not None:
            shown, self.typed = self.typed, None
            if not dice.least <= shown <= dice.most:
                raise Refusal(
                    f"{dice.bare} cannot show {shown}. "
                    f"Type the bare dice, from {dice.least} to {dice.most}."
                )
            return Roll(caption, str(dice), shown, typed=True)
        if asked_for or self.roll_all or (by_app and caption.side not in self._real_dice):
            shown = dice.throw(self.generator)
            return Roll(caption, str(dice), shown)
        raise RollNeeded(Ask(caption, str(dice)))
