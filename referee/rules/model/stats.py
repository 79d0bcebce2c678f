"""A figure's record. It is stored with the state, so the same care holds for its defaults."""

from functools import cache
from typing import Any, Literal, get_type_hints

import msgspec
from msgspec import Struct

from .powers import Power, Reminder, Routine
from .refusals import Refusal
from .troops import ARMOR_CLASSES, HORSES
from .weapons import DEFAULT_WEAPON, MELEE_FIELDS, MISSILE_FIELDS, Carried

DEFAULT_ARMOR_CLASS = 9


class Stats(Struct, kw_only=True, omit_defaults=True):
    """A figure's record. None is a value that the referee did not state."""

    armor_class: int | None = None
    weapon: str | None = None
    missile: str | None = None
    attacks: int | None = None
    damage: str | None = None
    missile_damage: str | None = None
    melee_modifier: int | None = None
    missile_modifier: int | None = None
    move: int | None = None
    morale: int | None = None
    ammunition: int | None = None
    leader: bool = False
    build: str | None = None  # for Minimal Melee Combat, whose HITS are the hit points
    armor_lost: int = 0
    arm_lost: bool = False
    character_class: str | None = None
    level: int | None = None
    hd: str | None = None  # hit dice, such as 6+3
    thac0: int | None = None
    alias: str | None = None  # what the players know it as
    spells: str | None = None  # those it has ready, with commas between
    horse: str | None = None  # light, medium or heavy
    barded: bool = False
    horse_hp: int | None = None
    dismounted: bool = False
    fantasy: str | None = None  # its row of the Fantasy Combat Table
    engine: str | None = None  # the figure is this piece of artillery, with its crew
    crew: int | None = None
    troops: str | None = None  # its group is a unit of these
    enchanted: int = 0  # the plus of the melee weapon in hand
    silver: bool = False
    missile_enchanted: int = 0
    missile_silver: bool = False
    stowed: tuple[Carried, ...] = ()  # the weapons that are not in hand
    spent: str | None = None  # spells that it had spent before the fight, with commas between
    saves: tuple[int, ...] = ()  # five numbers in S1's order, or one for all
    saves_as: str | None = None  # a class and level, such as "fighter 2"
    routines: tuple[Routine, ...] = ()  # the first, and any that it may choose instead
    harmed_only_by: Literal["silver", "magic"] | None = None
    regenerates: int | None = None  # hit points a round
    undead: bool = False
    undead_rank: int | None = None  # from 1 to 8
    person: bool | None = None  # for Hold Person and the like
    immune: tuple[str, ...] = ()  # kinds of harm, and families of effect
    resists: tuple[str, ...] = ()  # kinds of harm of which it takes half
    vulnerable: tuple[str, ...] = ()  # and double
    powers: tuple[Power, ...] = ()  # their uses come back after the fight
    items: tuple[Power, ...] = ()  # theirs do not
    reminders: tuple[Reminder, ...] = ()
    description: str | None = None  # the notes on its record, to be read from the fight
    width: int | None = None  # the places that it takes in a rank
    intelligence: Literal["mindless", "half", "intelligent"] | None = None
    surprises_on: int | None = None  # or less, on a d6
    appearing: str | None = None  # dice for the number met in a dungeon
    dungeon_level: int | None = None
    experience_value: int | None = None
    experience_typed: bool = False  # by the referee, and not stock or imported (U20)

    @property
    def steed(self) -> str | None:
        """The horse that it has, ridden or not."""
        return self.horse or (HORSES.get(self.troops) if self.troops else None)

    @property
    def mounted(self) -> bool:
        return (self.horse is not None or self.troops in HORSES) and not self.dismounted

    @property
    def worn(self) -> int:
        """Its armor class: as stated, else that of armored troops, else that of no armor."""
        if self.armor_class is not None:
            return self.armor_class
        return ARMOR_CLASSES.get(self.troops or "", DEFAULT_ARMOR_CLASS)

    @property
    def shoots(self) -> str | None:
        """What it shoots with."""
        return self.engine or self.missile

    @property
    def melee_weapon(self) -> Carried:
        """The one in hand."""
        fields = {own: getattr(self, name) for own, name in MELEE_FIELDS.items()}
        fields["weapon"] = self.weapon or DEFAULT_WEAPON
        return Carried(**fields)

    @property
    def missile_weapon(self) -> Carried | None:
        """The one in hand."""
        if self.missile is None:
            return None
        fields = {own: getattr(self, name) for own, name in MISSILE_FIELDS.items()}
        return Carried(missile=True, **fields)

    @property
    def weapons(self) -> tuple[Carried, ...]:
        """All that it carries, those in hand first."""
        return tuple(filter(None, (self.melee_weapon, self.missile_weapon, *self.stowed)))

    @property
    def routine_in_use(self) -> Routine:
        return self.routines[0] if self.routines else ()

    def hold(self, weapon: Carried) -> None:
        """Put this weapon in hand, in place of the one of its kind, which is not stowed."""
        for own, name in (MISSILE_FIELDS if weapon.missile else MELEE_FIELDS).items():
            setattr(self, name, getattr(weapon, own))

    def record(self) -> "Stats":
        """A copy of the record alone, without what a figure adds to it."""
        return Stats(**{name: getattr(self, name) for name in Stats.__struct_fields__})

    @classmethod
    def typed(cls, field: str, value: Any) -> Any:
        """A value for this field, which may have come through JSON and lost its type."""
        try:
            return msgspec.convert(msgspec.to_builtins(value), _types(cls)[field], strict=False)
        except (KeyError, TypeError, msgspec.ValidationError):
            raise Refusal(f"That is no value for a figure’s {field.replace('_', ' ')}.") from None


@cache
def _types(kind: type[Stats]) -> dict[str, Any]:
    return get_type_hints(kind)
