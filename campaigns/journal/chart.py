"""Each side's strength by round, as lines for `journal/chart.html`."""

from dataclasses import dataclass, field

from . import turning_points
from .summary import Summary

WIDTH, HEIGHT = 400, 150
# Told apart without color, so that the chart prints.
DASHES = ("none", "7 4", "2 3", "10 3 2 3")


@dataclass(frozen=True)
class Trace:
    side: str
    points: str
    dashes: str
    values: str


@dataclass(frozen=True)
class Chart:
    measure: str
    unit: str
    traces: list[Trace]
    across: list[tuple[str, str]]  # place and label
    up: list[tuple[str, int]]
    magic: list[tuple[str, int]] = field(default_factory=list)  # the place of each such round


def draw(summary: Summary) -> Chart | None:
    rounds = summary.state.round
    series = [(each.side, each.hit_points or each.figures) for each in summary.strengths]
    if not rounds or not series:
        return None
    top = max(max(values) for _, values in series)
    top += top % 2

    def x(round: int) -> str:
        return f"{WIDTH * round / rounds:.1f}"

    def y(value: int) -> str:
        return f"{HEIGHT * (1 - value / max(top, 1)):.1f}"

    traces = [
        Trace(
            side,
            " ".join(f"{x(round)},{y(value)}" for round, value in enumerate(values)),
            DASHES[index % len(DASHES)],
            ", ".join(map(str, values)),
        )
        for index, (side, values) in enumerate(series)
    ]
    return Chart(
        "Figures standing" if summary.for_players else "Hit points standing",
        summary.unit,
        traces,
        [(x(each), str(each or "start")) for each in range(0, rounds + 1, rounds // 13 + 1)],
        [(y(value), value) for value in (0, top // 2, top)],
        [
            (x(each), each)
            for each in turning_points.rounds_of_magic(summary.lines)
            if each <= rounds
        ],
    )
