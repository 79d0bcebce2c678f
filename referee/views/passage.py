"""The passage from above: a column for each rank, and a line across for each lock."""

from dataclasses import dataclass
from itertools import groupby, zip_longest

from ..rules.core.combat import Combat
from ..rules.model import prompts
from ..rules.model.state import Figure
from ..wording import formation, terms
from ..wording.formation import Formation, Rank, Spot

MOST_ROWS = 6  # places in a rank; past this it is summed up
ROOMY_ROWS = 4  # up to this, a place has a second line
MOST_COLUMNS = 8  # shared among the formations

Marks = dict[int, str]  # by figure: "up" or "target"


@dataclass(frozen=True)
class Place:
    name: str
    classes: str
    number: int | None = None  # apart from the name, so that it survives when that is cut short
    note: str = ""
    span: int = 1
    key: int | None = None


@dataclass(frozen=True)
class Column:
    caption: str
    places: list[Place]


@dataclass(frozen=True)
class Block:
    title: str
    classes: str
    columns: list[Column]
    locks: list[tuple[str, str]]  # with the next block: how far down each end is, in percent


@dataclass(frozen=True)
class Passage:
    blocks: list[Block]
    rows: int
    notes: list[str]

    @property
    def is_roomy(self) -> bool:
        return self.rows <= ROOMY_ROWS


def draw(combat: Combat, up: int | None = None) -> Passage | None:
    """`up` is whose turn it is, where the prompt does not say. A chase has its own drawing."""
    state = combat.state
    if not state.passage or (state.flight and state.flight.gap is not None):
        return None
    formations, marks = formation.of(combat), _marks(state.prompt, up)
    in_ranks = [each for each in formations if each.ranks]
    columns = [_columns(each, in_ranks, marks) for each in in_ranks]
    rows = max((_height(column) for each in columns for column in each), default=1)
    blocks = [
        Block(
            _title(each),
            f"faces-{each.faces}" + " party" * each.party,
            own,
            _locks(combat, own[-1], following[0], rows) if following else [],
        )
        for each, own, following in zip_longest(in_ranks, columns, columns[1:])
    ]
    return Passage(blocks, rows, _notes(combat, formations)) if formations else None


def _marks(prompt: prompts.Prompt, up: int | None) -> Marks:
    if not isinstance(prompt, prompts.Turn):
        return {up: "up"} if up else {}
    others = (getattr(prompt, name, None) for name in ("target", "foe", "swap"))
    return {key: "target" for key in others if key} | {prompt.figure: "up"}


def _title(each: Formation) -> str:
    abreast = f"{each.frontage} abreast" if each.frontage else "in the open"
    return f"{each.name}, {'from behind' if each.behind else abreast}"


def _notes(combat: Combat, formations: list[Formation]) -> list[str]:
    notes = []
    if (apart := formation.fronts_apart(combat)) is not None:
        notes.append(f"The fronts are {apart}″ apart.")
    if clear := [figure for each in formations for figure in each.clear]:
        notes.append(f"Run clear: {terms.figures(clear)}.")
    if unranked := [figure for each in formations for figure in each.unranked]:
        notes.append(f"Not in ranks: {terms.figures(unranked)}.")
    return notes


def _columns(own: Formation, every: list[Formation], marks: Marks) -> list[Column]:
    """The ranks that face a foe are drawn in full, and the deep ones between are summed up."""
    has_rear = not own.behind and any(each.behind and each.side != own.side for each in every)
    room = max(MOST_COLUMNS // max(len(every), 2), 2)
    room += has_rear
    at_the_rear = (room - 1) // 2 if has_rear else 0
    deep = own.ranks[room - 1 - at_the_rear : len(own.ranks) - at_the_rear]
    columns = []
    for is_deep, run in groupby(own.left_to_right, lambda rank: len(deep) > 1 and rank in deep):
        if is_deep:
            columns.append(_summed_up(deep, marks))
        else:
            columns += [Column(_caption(rank), _places(rank, marks)) for rank in run]
    return columns


def _caption(rank: Rank) -> str:
    return "front" if rank.number == 1 else f"rank {rank.number}"


def _summed_up(deep: tuple[Rank, ...], marks: Marks) -> Column:
    """Whoever the prompt is about is still named."""
    spots = [spot for rank in deep for spot in rank.spots if spot.figure]
    named = [spot for spot in spots if _mark(spot, marks)]
    places = [_place(spot, 1, marks) for spot in named]
    rest = _the_rest([spot for spot in spots if not _mark(spot, marks)])
    return Column(f"ranks {deep[0].number}–{deep[-1].number}", places + rest)


def _places(rank: Rank, marks: Marks) -> list[Place]:
    empty = {None: Place("empty", "empty"), "gap": Place("gap", "gap")}
    empty["open"] = Place("open gap", "gap open", note="foes can pass")
    if sum(spot.width for spot in rank.spots) <= MOST_ROWS:
        return [_place(s, s.width, marks) if s.figure else empty[rank.gap] for s in rank.spots]
    gap = [empty[rank.gap]] if rank.gap else []
    spots, room = [spot for spot in rank.spots if spot.figure], MOST_ROWS - len(gap)
    if len(spots) <= room:
        return [_place(spot, 1, marks) for spot in spots] + gap
    by_interest = sorted(spots, key=lambda spot: (not _mark(spot, marks), not spot.locked_with))
    shown = {id(spot) for spot in by_interest[: room - 1]}
    places = [_place(spot, 1, marks) for spot in spots if id(spot) in shown]
    return places + _the_rest([spot for spot in spots if id(spot) not in shown]) + gap


def _mark(spot: Spot, marks: Marks) -> str:
    return marks.get(spot.figure.key, "") if spot.figure else ""


def _place(spot: Spot, span: int, marks: Marks) -> Place:
    figure, kind, note = spot.figure, "", ""
    assert figure is not None
    if spot.locked_with:
        kind, note = "locked", f"vs {_named(spot.locked_with)}"
    elif spot.reaches:
        kind, note = "reaches", f"reaches {_named(spot.reaches)}"
    classes = f"{kind} {_mark(spot, marks)}".strip()
    return Place(figure.name, classes, figure.number, note, span, figure.key)


def _the_rest(spots: list[Spot]) -> list[Place]:
    figures = tuple(spot.figure for spot in spots if spot.figure)
    return [Place(f"{len(figures)} more", "more", note=_named(figures))] if figures else []


def _named(figures: tuple[Figure, ...]) -> str:
    return terms.figures(sorted(figures, key=lambda each: (each.name, each.number or 0)), most=4)


def _height(column: Column) -> int:
    return sum(place.span for place in column.places)


def _locks(combat: Combat, left: Column, right: Column, rows: int) -> list[tuple[str, str]]:
    """Any other lock, such as one through a gap, is told by the notes of its two places."""
    here, there = _middles(left, rows), _middles(right, rows)
    return [
        (here[key], there[foe.key])
        for key in here
        for foe in combat.locked_with(combat.figure(key))
        if foe.key in there
    ]


def _middles(column: Column, rows: int) -> dict[int, str]:
    """By figure. A column that is short of the full height is centered."""
    top, found = (rows - _height(column)) / 2, {}
    for place in column.places:
        if place.key:
            found[place.key] = f"{100 * (top + place.span / 2) / rows:.0f}"
        top += place.span
    return found
