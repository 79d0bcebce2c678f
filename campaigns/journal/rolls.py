"""Every die that was rolled, as CSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from referee.rules.model import records as r

from ..models import Chronicle
from .summary import Summary

HEADINGS = (
    "fight", "played", "round", "step", "side", "figure", "target", "purpose",
    "dice", "shown", "total", "rolled_by", "needs", "result",
)  # fmt: skip

Row = Iterable[object]


def as_csv(entries: Iterable[Chronicle]) -> Iterator[str]:
    # Without the mark, Excel takes the file for a legacy encoding.
    yield "\ufeff" + _written([HEADINGS])
    for entry in entries:
        yield _written(_rows(entry))


def _rows(entry: Chronicle) -> Iterator[Row]:
    summary = Summary(entry.pk)
    name = summary.names
    for action in summary.actions:
        when, rolled = action.lines[0], map(_verdict, (line.record for line in action.lines))
        verdicts = filter(None, rolled)
        for roll in action.rolls:
            caption = roll.caption
            yield (
                entry.name,
                entry.played,
                when.round,
                when.step,
                name.side(caption.side),
                *(name(key) if key else "" for key in (caption.figure, caption.target)),
                caption.purpose.replace("_", " "),
                roll.dice,
                roll.shown,
                roll.shown + _bonus(roll.dice),
                "table" if roll.typed else "app",
                *(next(verdicts, ("", "")) if caption.purpose in ("shoot", "strike") else ("", "")),
            )


def _bonus(dice: str) -> int:
    """Not by parsing: a unit's "40d6≥5" is no notation, and shows its hits."""
    found = re.search(r"[-+]\d+$", dice)
    return int(found[0]) if found else 0


def _verdict(record: r.Record) -> tuple[int, str] | None:
    if isinstance(record, r.Attacked) and record.roll is not None:
        return record.odds.needs, record.result
    if isinstance(record, r.Struck) and record.roll is not None:
        return record.needs, "hit" if record.lands else "miss"
    return None


def _written(rows: Iterable[Row]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows([_inert(cell) for cell in row] for row in rows)
    return out.getvalue()


def _inert(cell: object) -> object:
    """A spreadsheet would take text that starts with one of these for a formula."""
    return (
        f"'{cell}"
        if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@＝＋－＠"))
        else cell
    )
