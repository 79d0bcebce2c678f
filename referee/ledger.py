"""The one writer of fights. Each action appends an entry; undo and redo move the head.

Nothing here replays a command, so a change to the rules never changes a stored fight.
"""

import zlib
from collections.abc import Iterable, Sequence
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
from .models import Entry, Fight
from .rules import engine
from .rules.core.combat import Combat
from .rules.model.commands import Command
from .rules.model.dice import Ask, Cup, Roll, RollNeeded
from .rules.model.records import Line
from .rules.model.refusals import Refusal
from .rules.model.state import State
from .rules.ruleset import Ruleset

FORMAT = 1

generator = Random()


class Stale(Exception):
    """The request was made from a page that no longer shows the fight as it stands."""

    def __init__(self, repeated: bool) -> None:
        super().__init__(repeated)
        self.repeated = repeated


class TooNew(Exception):
    """An entry is in a later format than this version knows. Its message is for the referee."""

    def __init__(self) -> None:
        super().__init__(
            "This fight was saved by a newer Mmmmmm! Referee. Upgrade this one to open it."
        )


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
    _move_head(fight, _append(fight, None, combat.cup, combat.lines, state), State(), state, "")
    fight.refresh_from_db()
    return fight


@transaction.atomic
def restore(fight: Fight, entries: Sequence[tuple[int | None, Entry]], head: int) -> None:
    """Save a fight from elsewhere, as it was. Each entry comes with the place of its parent."""
    for _, entry in entries:
        _check_format(entry)
    live = {last := head}
    while (earlier := entries[last][0]) is not None:
        live.add(last := earlier)
    times = {name: _when(getattr(fight, name)) for name in ("created", "updated")}
    fight.save()
    ids: list[int] = []
    for place, (parent, entry) in enumerate(entries):
        row = {name: getattr(entry, name) for name in sql.columns(Entry) if name != "id"}
        row |= {"fight_id": fight.pk, "live": place in live, "created": _when(entry.created)}
        ids.append(sql.insert(Entry, row | {"parent_id": None if parent is None else ids[parent]}))
    columns = rows.store(fight.pk, State(), _state(entries[head][1]))
    sql.update(Fight, fight.pk, {"head_id": ids[head], **times, **columns})


@transaction.atomic
def act(pk: int, version: int, action: Action, request: str = "") -> list[Line]:
    fight, head = _current(pk, version, request)
    before, state, pause = _state(head), _state(head), _pause(head)
    command, allowed, recorded = action.command, action.allowed, tuple[Roll, ...]()
    if command is None:
        if pause is None:
            raise Refusal("No roll is being waited for.")
        command, allowed, recorded, pause = pause.command, pause.allowed, pause.rolls, None
    cup = Cup(generator, recorded, action.typed, action.roll_next, action.roll_all)
    try:
        lines = engine.play(state, _ruleset(fight.ruleset), command, cup, allowed)
    except RollNeeded as needed:
        state, lines, pause = before, [], Pause(command, allowed, tuple(cup.rolls), needed.ask)
        cup.rolls = []  # they count once, in the entry that finishes the action
    # A note or correction between a hit and its damage must not lose the hit unasked.
    if pause and state.prompt != before.prompt:
        lines, pause = engine.abandon_roll(before, allowed) + lines, None
    _move_head(fight, _append(fight, command, cup, lines, state, pause), before, state, request)
    return lines


@transaction.atomic
def undo(pk: int, version: int, request: str = "") -> None:
    fight, head = _current(pk, version, request)
    if head.parent is None:
        raise Refusal("There is nothing to undo.")
    Entry.objects.filter(pk=head.pk).update(live=False)
    _move_head(fight, head.parent.pk, _state(head), _state(head.parent), request)


@transaction.atomic
def redo(pk: int, version: int, request: str = "") -> None:
    fight, head = _current(pk, version, request)
    child = head.children.order_by("id").last()
    if child is None:
        raise Refusal("There is nothing to redo.")
    Entry.objects.filter(pk=child.pk).update(live=True)
    _move_head(fight, child.pk, _state(head), _state(child), request)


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
    return Moment(fight, engine.survey(rows.load(fight), _ruleset(fight.ruleset)), _pause(head))


def from_head(pk: int) -> Moment:
    """The same moment from the head entry, which is quicker to read."""
    fight, head = _fetch(pk)
    return Moment(fight, engine.survey(_state(head), _ruleset(fight.ruleset)), _pause(head))


def at(fight: Fight, entry: int) -> Combat:
    """The fight as one of its actions left it."""
    found = sql.select(Entry, "id = %s AND fight_id = %s", entry, fight.pk) if entry < 2**63 else []
    if not found:
        raise Fight.DoesNotExist
    return engine.survey(_state(Entry(**found[0])), _ruleset(fight.ruleset))


def standing(fight: Fight) -> QuerySet[Entry]:
    """The actions that have not been undone, oldest first."""
    if fight.head:
        _check_format(fight.head)  # formats never fall along the way to the head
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
    return msgspec.json.decode(stored, type=list[Line])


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
    _check_format(fight.head)
    return fight, fight.head


def _check_format(entry: Entry) -> None:
    if entry.format > FORMAT:
        raise TooNew


def _current(pk: int, version: int, request: str) -> tuple[Fight, Entry]:
    fight, head = _fetch(pk)
    check_version(fight, version, request)
    return fight, head


def _append(
    fight: Fight,
    command: Command | None,
    cup: Cup,
    lines: list[Line],
    state: State,
    pause: Pause | None = None,
) -> int:
    entry = {
        "fight_id": fight.pk,
        "parent_id": fight.head_id,
        "live": True,
        "created": _now(),
        "format": FORMAT,
        "command": _json(command),
        "dice": _json(cup.rolls),
        "lines": _json(lines),
        "pause": _json(pause) if pause else None,
        "state": zlib.compress(msgspec.json.encode(state), 3),
    }
    return sql.insert(Entry, entry)


def _move_head(fight: Fight, entry: int, before: State, after: State, request: str) -> None:
    head: dict[str, object] = {
        "head_id": entry,
        "version": fight.version + 1,
        "last_request": request,
    }
    head |= {"updated": _now(), "journaled": False}
    sql.update(Fight, fight.pk, head | rows.store(fight.pk, before, after))


def _now() -> str | None:
    return _when(timezone.now())


def _when(time: datetime) -> str | None:
    return connection.ops.adapt_datetimefield_value(time)


def _state(entry: Entry) -> State:
    _check_format(entry)
    return msgspec.json.decode(zlib.decompress(entry.state), type=State)


def _pause(entry: Entry) -> Pause | None:
    return msgspec.json.decode(entry.pause, type=Pause) if entry.pause else None


@lru_cache(maxsize=8)
def _ruleset(stored: str) -> Ruleset:
    return msgspec.json.decode(stored, type=Ruleset)


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
