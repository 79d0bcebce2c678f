"""The kinds of troops that a unit can be, and the row of each mass table that they use."""

from typing import NamedTuple

FOOT = ("light_foot", "heavy_foot", "armored_foot")
HORSE = ("light_horse", "medium_horse", "heavy_horse")
CLASSES = FOOT + HORSE  # lowest first


class Troops(NamedTuple):
    fights_as: str  # one of the classes
    rating: str
    losses: str
    charged: str


_LIGHT, _ELITE = "light_troops_peasants_levies", "elite_heavy_foot_armored_foot_mongols"
_EIGHT, _NINE = "medium_horse_landsknechte", "heavy_horse_swiss_pikemen"

TROOPS = {
    "peasants": Troops("light_foot", "peasants", _LIGHT, "peasants"),
    "light_foot": Troops("light_foot", "light_foot_levies", _LIGHT, "light_foot_levies"),
    "heavy_foot": Troops("heavy_foot", "heavy_foot", "heavy_foot", "heavy_foot"),
    "elite_heavy_foot": Troops("heavy_foot", "elite_heavy_foot", _ELITE, "heavy_foot"),
    "landsknechte": Troops("heavy_foot", _EIGHT, _ELITE, "heavy_foot"),
    "swiss_pikemen": Troops("heavy_foot", _NINE, "swiss_pikemen", "heavy_foot"),
    "armored_foot": Troops("armored_foot", "armored_foot_janissaries", _ELITE, "armored_foot"),
    "light_horse": Troops("light_horse", "light_horse", _LIGHT, "light_horse"),
    "mongols": Troops("light_horse", "light_horse", _ELITE, "light_horse"),
    "medium_horse": Troops("medium_horse", _EIGHT, "medium_horse_not_knights", "medium_horse"),
    "heavy_horse": Troops("heavy_horse", _NINE, "heavy_horse_norman_knights", "heavy_horse"),
    "mounted_knights": Troops("heavy_horse", _NINE, "mounted_knights", "heavy_horse"),
}

# What mounted troops ride, unless their record says.
HORSES = {
    name: each.fights_as.removesuffix("_horse")
    for name, each in TROOPS.items()
    if each.fights_as in HORSE
}

# What they usually wear: nothing, chain and shield, or plate and shield.
_WORN = dict(zip(CLASSES, (9, 4, 2, 9, 4, 2), strict=True))
USUAL_ARMOR = {name: _WORN[each.fights_as] for name, each in TROOPS.items()}
# Only the heaviest are armored by their very name. Forms offer the others their usual armor.
ARMOR_CLASSES = {name: worn for name, worn in USUAL_ARMOR.items() if worn == _WORN["armored_foot"]}
