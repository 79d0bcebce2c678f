"""Dice notation: 1d6, 2D6+1, 1d8+1d4, a plain number, or a spread such as 2-7."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache
from random import Random

from msgspec import Struct

from .refusals import Refusal

MAX_DICE = 100
MAX_FACES = 1000
MAX_NUMBER = 9999

_TERM = r"(?:\d{0,6}d)?\d{1,6}"
_DASHES = str.maketrans("−–—", "---")


class Dice(Struct, frozen=True):
    faces: tuple[int, ...]  # one entry a die
    bonus: int = 0

    @property
    def least(self) -> int:
        return len(self.faces)

    @property
    def most(self) -> int:
        return sum(self.faces)

    @property
    def bare(self) -> str:
        """The dice without the bonus, which is what a referee types the total of."""
        return "+".join(f"{count}d{faces}" for faces, count in Counter(self.faces).items())

    def throw(self, generator: Random) -> int:
        """What the bare dice show."""
        return sum(generator.randint(1, faces) for faces in self.faces)

    def __str__(self) -> str:
        if not self.faces:
            return str(self.bonus)
        return f"{self.bare}{self.bonus:+}" if self.bonus else self.bare


class Pool(Struct, frozen=True):
    """A handful of d6, read by how many show `kills_on` or more. That count is what is typed."""

    count: int
    kills_on: int

    def __str__(self) -> str:
        return f"{self.count}d6≥{self.kills_on}"

    @property
    def expected(self) -> float:
        return self.count * min(max(7 - self.kills_on, 0), 6) / 6


D6 = Dice((6,))
TWO_D6 = Dice((6, 6))
D20 = Dice((20,))


def plain(text: str) -> str:
    """Fold the full-width digits and long dashes that keyboards and pasting bring."""
    return unicodedata.normalize("NFKC", text).translate(_DASHES).strip()


@lru_cache(maxsize=256)
def parse(text: str) -> Dice:
    written = re.sub(r"\s*([-+d])\s*", r"\1", plain(text).lower())
    if spread := re.fullmatch(r"(\d{1,6})-(\d{1,6})([-+]\d+)?", written):
        written = _spread(text, int(spread[1]), int(spread[2])) + (spread[3] or "")
    if not re.fullmatch(rf"{_TERM}(?:\+{_TERM}|-\d{{1,6}}){{0,9}}", written):
        raise Refusal(f"“{text}” is not a number or dice. Write it like 4, 1d6 or 2d4+1.")
    faces: list[int] = []
    bonus = 0
    for term in re.findall(rf"-?{_TERM}", written):
        count, is_dice, size = term.partition("d")
        if not is_dice:
            bonus += int(term)
            continue
        if not 1 <= int(count or 1) <= MAX_DICE - len(faces):
            raise Refusal(f"A roll has from 1 to {MAX_DICE} dice, and “{text}” does not.")
        if not 2 <= int(size) <= MAX_FACES:
            raise Refusal(f"A die has from 2 to {MAX_FACES} faces, not {int(size)}.")
        faces += [int(size)] * int(count or 1)
    if abs(bonus) > MAX_NUMBER:
        raise Refusal(f"Numbers go up to {MAX_NUMBER}, and “{text}” is past that.")
    return Dice(tuple(faces), bonus)


def _spread(text: str, least: int, most: int) -> str:
    """Old stat lines give the lowest and highest result: 2-8 is 2d4, and 2-7 is 1d6+1."""
    for count in range(min(least, MAX_DICE), 0, -1):
        faces, rest = divmod(most - least + count, count)
        if not rest and (faces in (4, 6, 8, 10, 12, 20) or (count == 1 and faces > 1)):
            return f"{count}d{faces}+{least - count}"
    raise Refusal(f"No dice give “{text}”. Write the dice themselves, like 1d6-1.")


@lru_cache(maxsize=256)
def chance(dice: Dice, needs: int) -> float:
    """The chance that the bare dice show `needs` or more."""
    ways = Counter({0: 1})
    for faces in dice.faces:
        before, ways = ways, Counter()
        for total, count in before.items():
            for face in range(1, faces + 1):
                ways[total + face] += count
    return sum(count for total, count in ways.items() if total >= needs) / ways.total()
