"""A figure's record. It is stored with the state, so the same care holds for its defaults."""

from msgspec import Struct

from .troops import HORSES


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

    @property
    def steed(self) -> str | None:
        """The horse that it has, ridden or not."""
        return self.horse or (HORSES.get(self.troops) if self.troops else None)

    @property
    def mounted(self) -> bool:
        return (self.horse is not None or self.troops in HORSES) and not self.dismounted

    @property
    def shoots(self) -> str | None:
        """What it shoots with."""
        return self.engine or self.missile
