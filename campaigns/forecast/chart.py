"""The bars of the chart of a fight's length, in the units of its SVG."""

from collections import Counter
from dataclasses import dataclass
from math import ceil

WIDTH, HEIGHT = 520, 110
_FEWEST_BARS, _MOST_BARS, _MOST_LABELS = 8, 25, 13


@dataclass(frozen=True)
class Bar:
    rounds: str
    percent: float
    x: float
    width: float
    height: float
    labeled: bool

    @property
    def y(self) -> float:
        return round(HEIGHT - self.height, 1)

    @property
    def middle(self) -> float:
        return round(self.x + self.width / 2, 1)


@dataclass(frozen=True)
class Chart:
    bars: list[Bar]
    top: int  # the percentage at its full height


def of(lengths: Counter[int], trials: int) -> Chart:
    longest = max(lengths)
    span = next(each for each in (1, 2, 5, 10, 20, 50) if longest <= each * _MOST_BARS)
    times = [
        sum(lengths[rounds] for rounds in range(first, first + span))
        for first in range(1, max(longest, _FEWEST_BARS) + 1, span)
    ]
    top = 10 * ceil(10 * max(times) / trials)
    slot, every = WIDTH / len(times), ceil(len(times) * min(span, 2) / _MOST_LABELS)
    bars = [
        Bar(
            rounds=str(index + 1) if span == 1 else f"{index * span + 1}–{(index + 1) * span}",
            percent=100 * count / trials,
            x=round(index * slot + 1, 1),
            width=round(slot - 2, 1),
            height=round(HEIGHT * 100 * count / trials / top, 1),
            labeled=index % every == 0,
        )
        for index, count in enumerate(times)
    ]
    return Chart(bars, top)
