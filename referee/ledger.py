"""The one writer of fights. Each action appends an entry; undo and redo move the head.

Nothing here replays a command, so a change to the rules never changes a stored fight.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from random import Random

import msgspec
from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone
from msgspec import Struct

from . import new_weapons, rows, sql
from .entries import FORMAT as FORMAT
from .entries import Opened, check_format, is_partial, open_state, pack
from .entries import TooNew as TooNew
from .models import Entry, Fight
from .rules import engine
from .rules.core.combat import Combat
from .rules.model.commands import Command
from .rules.model.dice import Ask, Cup, Roll, RollNeeded
from .rules.model.records import Line
from .rules.model.refusals import Refusal
from .rules.model.state import State
from .rules.ruleset import Ruleset
from .snapshots import Snapshot

generator = Random()

_LINES = msgspec.json.Decoder(list[Line])


class Stale(Exception):
    """The request was made from a page that no longer shows the fight as it stands."""

    def __init__(self, repeated: bool) -> None:
        super().__init__(repeated)
        self.repeated = repeated


class Pause(Struct, frozen=True):
    command: Command
    allowed: tuple[str, ...]
    rolls: tuple[Roll, ...]
    ask: Ask


@dataclass(frozen=True)
class Action:
    """A command and the dice that come with it. No command means: go on with the paused one."""

    command: Command | None
    typed: int | None = None
    roll_next: bool = False
    roll_all: bool = False
    allowed: tuple[str, ...] = ()


@dataclass(frozen=True)
class Moment:
    """A fight as it stands, for reading."""

    fight: Fight
    combat: Combat
    pause: Pause | None


@transaction.atomic
def begin(fight: Fight, rules: Ruleset, state: State, commands: Iterable[Command]) -> Fight:
    """Save a new fight. Its opening commands are its first entry, which cannot be undone."""
    combat = engine.survey(state, rules, Cup(generator))
    for command in commands:
        engine.execute(combat, command)
    fight.ruleset = _json(rules)
    fight.save()
    _append(fight, Opened(Snapshot.of(State()), room=0), state, None, combat.cup, combat.lines)
    fight.refresh_from_db()
    return fight


@transaction.atomic
def restore(fight: Fight, entries: Sequence[tuple[int | None, Entry]], head: int) -> None:
    """Save a fight from elsewhere, as it was. Each entry comes with the place of its parent."""
    for _, entry in entries:
        check_format(entry.format)
    live = {last := head}
    while (earlier := entries[last][0]) is not None:
        live.add(last := earlier)
    times = {name: _when(getattr(fight, name)) for name in ("created", "updated")}
    fight.save()
    ids: list[int] = []
    for place, (parent, entry) in enumerate(entries):
        row = {name: getattr(entry, name) for name in sql.columns(Entry) if name != "id"}
        row |= {"fight_id": fight.pk, "live": place in live, "created": _when(entry.created)}
        row["partial"] = is_partial(bytes(entry.state))
        ids.append(sql.insert(Entry, row | {"parent_id": None if parent is None else ids[parent]}))
    columns = rows.store(fight.pk, State(), _open(fight, ids[head]).snapshot.state())
    sql.update(Fight, fight.pk, {"head_id": ids[head], **times, **columns})


@transaction.atomic
def act(pk: int, version: int, action: Action, request: str = "") -> list[Line]:
    fight, head = _current(pk, version, request)
    return _act(fight, head, _open(fight, head.pk), action, request)[0]


@transaction.atomic
def act_on(
    pk: int, version: int, choose: Callable[[Moment], Action], request: str = ""
) -> tuple[list[Line], Moment]:
    """Take the action that `choose` makes of the fight as it stands, reading the fight only once.

    Returns the action's lines and the moment that it left.
    """
    fight, head = _current(pk, version, request)
    opened = _open(fight, head.pk)
    action = choose(_moment(fight, opened.snapshot.state(), _pause(head)))
    return _act(fight, head, opened, action, request)


@transaction.atomic
def undo(pk: int, version: int, request: str = "") -> Moment:
    fight, head = _current(pk, version, request)
    if head.parent is None:
        raise Refusal("There is nothing to undo.")
    Entry.objects.filter(pk=head.pk).update(live=False)
    return _go_to(fight, head, head.parent, request)


@transaction.atomic
def redo(pk: int, version: int, request: str = "") -> Moment:
    fight, head = _current(pk, version, request)
    child = head.children.order_by("id").last()
    if child is None:
        raise Refusal("There is nothing to redo.")
    Entry.objects.filter(pk=child.pk).update(live=True)
    return _go_to(fight, head, child, request)


@transaction.atomic
def add_weapons(pk: int, rules: Ruleset) -> None:
    """Copy into a fight's ruleset each weapon and missile of `rules` that it lacks.

    This is not an action: the version stays, and undo does not take the weapons away.
    """
    own = _ruleset(_fetch(pk)[0].ruleset)
    if (widened := new_weapons.added(own, rules)) != own:
        Fight.objects.filter(pk=pk).update(ruleset=_json(widened))


def check_version(fight: Fight, version: int, request: str) -> None:
    if version != fight.version:
        raise Stale(repeated=bool(request) and request == fight.last_request)


def fold(pk: int, open_groups: Iterable[int]) -> None:
    Fight.objects.filter(pk=pk).update(open_groups=sorted(open_groups))


def rename(pk: int, name: str) -> None:
    Fight.objects.filter(pk=pk).update(name=name, journaled=False)


def set_deleted(pk: int, deleted: bool) -> None:
    Fight.objects.filter(pk=pk).update(deleted=timezone.now() if deleted else None, journaled=False)


def mark_journaled(pk: int, journaled: bool) -> None:
    Fight.objects.filter(pk=pk).update(journaled=journaled)


@transaction.atomic
def from_rows(pk: int) -> Moment:
    """What pages show. The transaction keeps another tab's action from landing mid-read."""
    fight, head = _fetch(pk)
    return _moment(fight, rows.load(fight), _pause(head))


def from_head(pk: int) -> Moment:
    """The same moment from the head entry, which is quicker to read."""
    fight, head = _fetch(pk)
    return _moment(fight, _open(fight, head.pk).snapshot.state(), _pause(head))


def at(fight: Fight, entry: int) -> Combat:
    """The fight as one of its actions left it."""
    return engine.survey(_open(fight, entry).snapshot.state(), _ruleset(fight.ruleset))


def standing(fight: Fight) -> QuerySet[Entry]:
    """The actions that have not been undone, oldest first."""
    if fight.head:
        check_format(fight.head.format)  # formats never fall along the way to the head
    return Entry.objects.filter(fight=fight, id__lte=fight.head_id or 0, live=True).order_by("id")


def log(fight: Fight) -> "QuerySet[Entry, str]":
    """The stored lines of each action that stands, oldest first. `read` opens them."""
    return standing(fight).values_list("lines", flat=True)


def latest(fight: Fight, actions: int) -> list[Line]:
    """The lines of the last few actions that stand, oldest first."""
    newest = "SELECT lines FROM referee_entry WHERE fight_id = %s AND id <= %s AND live"
    stored = sql.query(f"{newest} ORDER BY id DESC LIMIT %s", fight.pk, fight.head_id, actions)
    return [line for (lines,) in reversed(stored) for line in read(lines)]


def read(stored: str) -> list[Line]:
    return _LINES.decode(stored)


def can_undo(fight: Fight) -> bool:
    return fight.head is not None and fight.head.parent_id is not None


def can_redo(fight: Fight) -> bool:
    return bool(
        sql.query("SELECT 1 FROM referee_entry WHERE parent_id = %s LIMIT 1", fight.head_id)
    )


def _fetch(pk: int) -> tuple[Fight, Entry]:
    found = sql.select(Fight, "id = %s", pk) if pk < 2**63 else []
    if not found:
        raise Fight.DoesNotExist
    fight = Fight(**found[0])
    # Entries never change, so this needs no transaction to agree with the row above.
    fight.head = Entry(**sql.select(Entry, "id = %s", fight.head_id)[0])
    check_format(fight.head.format)
    return fight, fight.head


def _current(pk: int, version: int, request: str) -> tuple[Fight, Entry]:
    fight, head = _fetch(pk)
    check_version(fight, version, request)
    return fight, head


def _open(fight: Fight, entry: int) -> Opened:
    opened = open_state(fight.pk, entry) if entry < 2**63 else None
    if opened is None:
        raise Fight.DoesNotExist
    return opened


def _moment(fight: Fight, state: State, pause: Pause | None) -> Moment:
    return Moment(fight, engine.survey(state, _ruleset(fight.ruleset)), pause)


def _act(
    fight: Fight, head: Entry, before: Opened, action: Action, request: str
) -> tuple[list[Line], Moment]:
    state, pause = before.snapshot.state(), _pause(head)
    command, allowed, recorded = action.command, action.allowed, tuple[Roll, ...]()
    if command is None:
        if pause is None:
            raise Refusal("No roll is being waited for.")
        command, allowed, recorded, pause = pause.command, pause.allowed, pause.rolls, None
    cup = Cup(generator, recorded, action.typed, action.roll_next, action.roll_all)
    prompt = state.prompt
    try:
        lines = engine.play(state, _ruleset(fight.ruleset), command, cup, allowed)
    except RollNeeded as needed:
        state, lines = before.snapshot.state(), []
        pause = Pause(command, allowed, tuple(cup.rolls), needed.ask)
        cup.rolls = []  # they count once, in the entry that finishes the action
    # A note or correction between a hit and its damage must not lose the hit unasked.
    if pause and state.prompt != prompt:
        lines, pause = engine.abandon_roll(before.snapshot.state(), allowed) + lines, None
    _append(fight, before, state, command, cup, lines, pause, request)
    return lines, _moment(fight, state, pause)


def _append(
    fight: Fight,
    before: Opened,
    state: State,
    command: Command | None,
    cup: Cup,
    lines: list[Line],
    pause: Pause | None = None,
    request: str = "",
) -> None:
    after = Snapshot.of(state)
    change = before.snapshot.change_to(after)
    row = {
        "fight_id": fight.pk,
        "parent_id": fight.head_id,
        "live": True,
        "created": _now(),
        "command": _json(command),
        "dice": _json(cup.rolls),
        "lines": _json(lines),
        "pause": _json(pause) if pause else None,
        **pack(after, change, before.room),
    }
    entry = Entry(id=sql.insert(Entry, row), **row)
    _move_head(fight, entry, before.snapshot.part(change), after.part(change), request)


def _go_to(fight: Fight, head: Entry, entry: Entry, request: str) -> Moment:
    before, after = _open(fight, head.pk).snapshot, _open(fight, entry.pk).snapshot
    change = before.change_to(after)
    _move_head(fight, entry, before.part(change), after.part(change), request)
    return _moment(fight, after.state(), _pause(entry))


def _move_head(fight: Fight, entry: Entry, before: State, after: State, request: str) -> None:
    """The two states need hold only the sides, figures and engagements that differ."""
    columns = rows.store(fight.pk, before, after)
    columns |= {"version": fight.version + 1, "last_request": request, "journaled": False}
    sql.update(Fight, fight.pk, columns | {"head_id": entry.pk, "updated": _now()})
    fight.head = entry
    for name, value in columns.items():
        setattr(fight, name, value)


def _now() -> str | None:
    return _when(timezone.now())


def _when(time: datetime) -> str | None:
    return connection.ops.adapt_datetimefield_value(time)


def _pause(entry: Entry) -> Pause | None:
    return msgspec.json.decode(entry.pause, type=Pause) if entry.pause else None


@lru_cache(maxsize=8)
def _ruleset(stored: str) -> Ruleset:
    return msgspec.json.decode(stored, type=Ruleset)


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
