"""Every table, schedule and switch. A fight stores its own copy."""

import csv
from importlib.resources import files
from typing import Literal

from msgspec import Struct, field

STEPS = (1, 2, 3, 4, 5, 6)
BANDS = ("close", "medium", "long")

SCHEDULES: dict[str, tuple[int, ...]] = {
    "bow":            (1, 2, 3, 4, 5, 6),
    "light_crossbow": (1,    3,    5),
    "heavy_crossbow": (1,       4),
    "other":          (1,),
}  # fmt: skip

# M4: the row of the melee table that each natural weapon uses.
NATURAL_WEAPONS = {
    "small_claws": "dagger",
    "small_teeth": "hand_axe",
    "large_claws": "sword",
    "large_teeth": "battle_axe",
    "great_fists": "mace",
}

_RATES = {
    "light_crossbow": "light_crossbow",
    "heavy_crossbow": "heavy_crossbow",
    "arquebus": "other",
}


class HouseRules(Struct, frozen=True):
    initiative_every_round: bool = False  # R1
    surprise_costs_a_round: bool = False  # R2
    casualties_wait_for_volley: bool = False  # R5
    forfeits_stack: bool = False  # R6
    ammunition: Literal["party", "everyone", "nobody"] = "party"  # R8
    casters_may_act: bool = False  # R11
    disrupted_spell_kept: bool = False  # R11
    spell_damage_disrupts: bool = False  # R11
    miscellaneous_only_if_idle: bool = False  # R14
    hits_kill: bool = False  # R16
    schedules: dict[str, tuple[int, ...]] = field(default_factory=SCHEDULES.copy)


class Weapon(Struct, frozen=True):
    weapon_class: int
    needs: dict[str, int]  # by armor
    finds_gaps: bool  # hits a prone man in plate on 7


class Missile(Struct, frozen=True):
    rate: str  # a key of the schedules
    reach: tuple[int, ...]  # the last inch of each band
    needs: dict[str, tuple[int | None, ...]]  # by armor, then band
    thrown: bool = False


class Ruleset(Struct, frozen=True):
    house: HouseRules
    weapons: dict[str, Weapon]
    missiles: dict[str, Missile]
    armor: dict[int, str]  # by armor class
    system: str = "man_to_man"


def standard(house: HouseRules | None = None, system: str = "man_to_man") -> Ruleset:
    armor = {int(row["odd_armor_class"]): row["armor"] for row in _table("armor_class")}
    return Ruleset(house or HouseRules(), _weapons(), _missiles(), armor, system)


def _table(name: str) -> list[dict[str, str]]:
    text = (files(__package__) / "tables" / f"{name}.csv").read_text(encoding="utf-8")
    return list(csv.DictReader(text.splitlines()))


def _weapons() -> dict[str, Weapon]:
    weapons = {}
    for row in _table("melee"):
        name, weapon_class = row.pop("weapon"), int(row.pop("weapon_class"))
        finds_gaps = row.pop("prone_7_vs_plate") == "yes"
        needs = {armor: int(cell) for armor, cell in row.items()}
        weapons[name] = Weapon(weapon_class, needs, finds_gaps)
    return weapons | {name: weapons[row] for name, row in NATURAL_WEAPONS.items()}


def _missiles() -> dict[str, Missile]:
    missiles: dict[str, Missile] = {}
    for row in _table("missiles"):
        name = row["weapon"]
        reach = tuple(int(row[key]) for key in ("close_to_in", "medium_to_in", "max_range_in"))
        missile = missiles.setdefault(name, Missile(_RATES.get(name, "bow"), reach, {}))
        missile.needs[row["armor"]] = tuple(int(row[band]) if row[band] else None for band in BANDS)
    for row in _table("thrown"):
        name, most = row["weapon"], int(row["max_range_in"])
        needs = missiles[row["individual_fire_row"]].needs
        missiles[name] = Missile("bow", (most // 3, most * 2 // 3, most), needs, name != "sling")
    return missiles
