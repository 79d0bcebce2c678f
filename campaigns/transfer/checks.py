"""Whether a campaign's file is whole. Nothing here writes."""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from referee import history, ledger
from referee.rules import engine, ruleset
from referee.rules.edits.roster import MAX_FIGURES, check_record
from referee.rules.model import notation
from referee.rules.model.commands import Command
from referee.rules.model.records import Line
from referee.rules.model.refusals import Refusal
from referee.rules.model.state import State, Stats
from referee.rules.systems.duel import builds
from referee.wording import cards, lines, roster
from referee.wording.terms import Names

from ..tables import changes
from . import layout
from .layout import CampaignData, CharacterData, EntryData, FightData

MOST_MEGABYTES = 1000
MOST_STATE_BYTES = 20_000_000  # unpacked; 3,000 figures take about one million

NEWER = "was made by a newer Mmmmmm! Referee. Upgrade this one, and import it again."


def check_size(size: int) -> None:
    if size > MOST_MEGABYTES * 1_000_000:
        raise Refusal(f"That file is over {MOST_MEGABYTES:,} MB, which is the limit.")


def read(content: bytes) -> CampaignData:
    """Raises Refusal unless every part of it would open."""
    data = _open(content)
    with _damage_in("its rules"):
        changes.check(data.tables)
        _check_house(data.house_rules)
        rules = ruleset.standard(data.house_rules, changed=data.tables)
    with _damage_in("its roster"):
        for keys in ([c.key for c in data.characters], [b.name for b in data.builds]):
            _require(len(set(keys)) == len(keys), "someone is listed twice")
        for each in data.builds:
            builds.parse(each.build)
    for character in data.characters:
        with _damage_in(f"the record of {character.name}"):
            _check_character(character, rules)
    for number, raw in enumerate(data.fights, 1):
        with _damage_in(f"fight {number}"):
            _check_fight(msgspec.json.decode(raw, type=FightData))
    return data


def _open(content: bytes) -> CampaignData:
    foreign = Refusal("That is not a campaign file. Export one from a campaign’s page.")
    try:
        text = content.decode(json.detect_encoding(content))
        label = msgspec.json.decode(text, type=layout.Label)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        if layout.KIND.encode() not in content[:200].replace(b"\0", b""):
            raise foreign from None
        if isinstance(error, UnicodeError) and error.reason != "unexpected end of data":  # type: ignore[attr-defined]
            raise Refusal("That campaign file was saved again, and not as UTF-8.") from None
        raise Refusal("That campaign file is cut short or garbled. Export it again.") from None
    if label.kind != layout.KIND:
        raise foreign
    if isinstance(label.version, int) and label.version > layout.VERSION:
        raise Refusal(f"That file (version {label.version}) {NEWER}")
    with _damage_in("its heading"):
        _require(label.version == layout.VERSION, "it has no version")
        return msgspec.json.decode(text, type=CampaignData)


class _Newer(Exception):
    pass


@contextmanager
def _damage_in(where: str) -> Iterator[None]:
    """Parts are checked by putting them to use, and so a fault may show as any error."""
    try:
        yield
    except _Newer:
        raise Refusal(f"That file {NEWER}") from None
    except Exception as error:
        said = isinstance(error, Refusal | msgspec.ValidationError)
        cause = str(error).rstrip(".")[:200] if said else "its parts do not agree"
        raise Refusal(f"That campaign file is damaged in {where}: {cause}.") from None


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Refusal(otherwise)


def _check_house(house: ruleset.HouseRules) -> None:
    schedules = house.schedules
    whole = all(steps and set(steps) <= set(ruleset.STEPS) for steps in schedules.values())
    _require(whole and schedules.keys() == ruleset.SCHEDULES.keys(), "a schedule is wrong")


def _check_character(character: CharacterData, rules: ruleset.Ruleset) -> None:
    if character.record.keys() - set(Stats.__struct_fields__):
        raise _Newer
    stats = msgspec.convert(character.record, Stats)
    _check_stats(stats, rules)
    for dice in filter(None, character.hit_points.split(",")):
        notation.parse(dice)
    _require(character.role == "monster" or int(character.hit_points) > 0, "it has no hit points")


def _check_stats(stats: Stats, rules: ruleset.Ruleset) -> None:
    check_record(rules, stats)
    if stats.build:
        builds.parse(stats.build)


def _check_fight(fight: FightData) -> None:
    rules = msgspec.json.decode(fight.ruleset, type=ruleset.Ruleset)
    _check_house(rules.house)
    changes.check(rules.tables)
    arms: list[ruleset.Weapon | ruleset.Missile] = [
        *rules.weapons.values(),
        *rules.missiles.values(),
    ]
    for arm in arms:
        _require(arm.needs.keys() >= set(rules.armor.values()), "a weapon’s numbers are missing")
    for missile in rules.missiles.values():
        bands = {len(missile.reach), *map(len, missile.needs.values())} == {len(ruleset.BANDS)}
        _require(bands and missile.rate in rules.house.schedules, "a missile’s numbers are wrong")
    _require(fight.head < len(fight.entries), "its latest action is missing")
    counts: list[tuple[int, int]] = []
    for place, entry in enumerate(fight.entries):
        follows = place == 0 if entry.parent is None else entry.parent < place
        _require(follows, "its actions are out of order")
        state = _check_entry(entry, rules)
        # Old lines are worded with the names of the latest state.
        counts.append((len(state.sides), len(state.figures)))
        before = counts[entry.parent or 0]
        _require(all(map(int.__le__, before, counts[-1])), "figures are missing")
        if place == fight.head:
            combat = engine.survey(state, rules)
            cards.card(combat)
            for figure in state.figures.values():
                roster.figure_row(combat, figure, "figure")
            if fight.chronicle.aftermath.version == fight.version:
                Names(state).many(fight.chronicle.aftermath.shares)
            ended = any(b'"Ended"' in bytes(each.lines) for each in fight.entries)
            _require(ended or not state.ended, "its end is missing")


def _check_entry(entry: EntryData, rules: ruleset.Ruleset) -> State:
    if entry.format > ledger.FORMAT:
        raise _Newer
    unpacker = zlib.decompressobj()
    unpacked = unpacker.decompress(entry.state, MOST_STATE_BYTES)
    _require(unpacker.eof, "a saved moment is cut short, or too large")
    state = msgspec.json.decode(unpacked, type=State)
    for keyed in (state.sides, state.figures):
        _require(list(keyed) == list(range(1, len(keyed) + 1)), "figures are missing")
    _require(len(state.figures) <= MAX_FIGURES and state.round >= 0, "a number is out of range")
    names = Names(state)
    for figure in state.figures.values():
        _require(figure.max_hp > 0 and figure.side in state.sides, "a figure’s record is wrong")
        _check_stats(figure, rules)
        for key in (figure.group, figure.order.shoot, figure.order.close, figure.order.strike):
            names(key)
    for role in ("figure", "target", "foe"):
        if isinstance(key := getattr(state.prompt, role, None), int):
            names(key)
    for pair in state.engagements.values():
        names.many((pair.attacker, pair.defender))
    lines.tell(names, msgspec.json.decode(entry.lines, type=list[Line]))
    for roll in history.rolls(bytes(entry.dice)):
        names.side(roll.caption.side), names(roll.caption.figure), names(roll.caption.target)
    msgspec.json.decode(entry.command, type=Command | None)
    msgspec.json.decode(entry.pause, type=ledger.Pause | None)
    return state
