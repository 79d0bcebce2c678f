"""Everything that a fight knows, as data.

Stored states leave out default values, so changing a default here changes old fights.
"""

from typing import Literal

from msgspec import Struct, field

from .prompts import AimFor, Clash, Muster, Picks, Prompt, Sequel
from .stats import Stats as Stats
from .weapons import DEFAULT_WEAPON as DEFAULT_WEAPON

Phase = Literal["muster", "surprise", "initiative", "declare", "main", "volley", "morale"]
Status = Literal["dead", "fled", "surrendered", "hidden", "reserve", "removed"]
Approach = Literal["rear", "shield_side"]
Picker = Literal["person", "novice", "master"]
Band = Literal["close", "medium", "long"]
Saddle = Literal["mount", "dismount"]
Doing = Literal["shoot", "strike", "move", "withdraw", "cast", "act"]

# What a value that the referee did not state stands for.
DEFAULT_ARMOR_CLASS = 9
DEFAULT_DAMAGE = "1d6"
DEFAULT_HIT_DICE = "1d6"
DEFAULT_MOVE = 12
DEFAULT_MOUNTED_MOVE = 24
DEFAULT_MORALE = 7
DEFAULT_AMMUNITION = 20
DEFAULT_THROWN = 3


class Side(Struct, omit_defaults=True):
    key: int
    name: str
    party: bool = False
    app_rolls: bool = True
    picks: Picker = "person"  # who makes its picks in Minimal Melee Combat
    initiative: int = 0  # its place in the order, lowest first
    initiative_roll: int | None = None
    surprised: bool = False
    morale_tested: tuple[str, ...] = ()


class Order(Struct, frozen=True, omit_defaults=True):
    """A figure's declaration (R3). A spell suspends the rest of it for the round (R11)."""

    shoot: int | None = None
    band: Band | None = None
    inches: int | None = None
    cover: int = 0
    first_move: bool = False
    second_move: bool = False
    close: int | None = None
    heading: Literal["forward", "back"] | None = None
    charge: bool = False
    approach: Approach | None = None
    strike: int | None = None
    parry: bool = False
    spell: str | None = None
    misc: str | None = None
    spread: bool = False
    aim_for: AimFor | None = None  # against a rider, in place of wounding it (C3)
    saddle: Saddle | None = None  # takes the next Movement step
    stated: bool = False  # by the referee; otherwise the app assumed it and may change it
    draw: str | None = None  # the name of a stowed weapon, to be taken in hand (R8)
    higher: Literal["mover", "foe"] | None = None  # who will have the higher ground at contact

    @property
    def moves(self) -> tuple[int, ...]:
        return (2,) * self.first_move + (4,) * self.second_move

    @property
    def idle(self) -> bool:
        if self.shoot or self.first_move or self.second_move or self.parry:
            return False
        return not (self.spell or self.misc or self.saddle or self.draw)


class Forfeit(Struct, frozen=True, omit_defaults=True):
    """A claim on a figure's next scheduled shot (R6)."""

    doing: Doing
    round: int
    step: int
    expected: bool = False  # from an order not yet carried out; never stored


class Box(Struct, frozen=True, omit_defaults=True):
    """One square of the shot grid."""

    mark: Literal["fired", "ready", "held", "forfeited", "barred", "unscheduled"]
    forfeit: Forfeit | None = None
    reason: str | None = None


class Tally(Struct, omit_defaults=True):
    """What a figure has done and suffered this round."""

    boxes: dict[int, Box] = {}
    parts: dict[int, tuple[Doing, ...]] = {}  # by step; only an override makes it two in one
    waiting: tuple[Doing, ...] = ()  # for step 6 (R13)
    declined: tuple[Doing, ...] = ()
    spell: Literal["cast", "disrupted"] | None = None
    blows: int = 0
    holding: bool = False  # its blows, where they are not struck pair by pair
    horse_blows: int = 0
    horse_foe: int = 0  # the one that its horse has attacked
    parried: bool = False
    weapon_broken: bool = False
    melee_wound: bool = False
    falling: bool = False  # at 0 hit points, but on its feet until the volley ends


class Condition(Struct, frozen=True, omit_defaults=True):
    name: str
    out: bool = False
    until: tuple[int, int] | None = None  # the round and step at which it ends


class Figure(Stats, kw_only=True):
    key: int
    name: str
    side: int
    group: int  # the lowest key among its members
    hp: int
    max_hp: int
    number: int | None = None
    hit_dice: str | None = None  # the dice that its hit points were rolled on
    character: str | None = None  # whom it is a copy of, in the campaign's roster
    joined_hp: int | None = None  # what that character brought, so that only the change goes back
    joined_ammunition: int | None = None
    place: int | None = None  # inches along the line, when distance is tracked
    horse_wounds: int = 0
    fired_in: int | None = None  # the round of an engine's last shot
    losses_tested: bool = False  # with its unit (C11)
    status: Status | None = None
    conditions: tuple[Condition, ...] = ()
    forfeits: tuple[Forfeit, ...] = ()
    tally: Tally = field(default_factory=Tally)
    order: Order = Order()
    joined: Stats | None = None  # the record that its character brought; older fights have none
    cast: tuple[str, ...] = ()  # the spells that it has spent in this fight

    @property
    def label(self) -> str:
        return self.name if self.number is None else f"{self.name} {self.number}"

    @property
    def standing(self) -> bool:
        if self.status or not (self.hp > 0 or self.tally.falling):
            return False
        return not (self.conditions and any(each.out for each in self.conditions))

    @property
    def present(self) -> bool:
        """Whether it counts toward its side's strength, standing or not."""
        return self.status not in ("hidden", "reserve", "removed")

    @property
    def rate(self) -> int:
        """A rider's record gives its mounted move."""
        if self.move is None:
            return DEFAULT_MOUNTED_MOVE if self.mounted else DEFAULT_MOVE
        return min(self.move, DEFAULT_MOVE) if self.dismounted and self.steed else self.move


class Engagement(Struct, omit_defaults=True):
    key: int
    attacker: int
    defender: int
    rounds: int = 0  # already fought
    holder: int | None = None  # of the first blow, when last fought
    charge: bool = False
    approach: Approach | None = None
    higher: int | None = None  # the figure on higher ground
    fantasy: bool = False  # they strike on the Fantasy Combat Table (C5)

    def other(self, key: int) -> int:
        return self.defender if key == self.attacker else self.attacker


class Bout(Struct, omit_defaults=True):
    """How far the pair now fighting has got in this Melee step."""

    engagement: int
    holder: int
    holder_by: str
    striker: int
    parriers: tuple[int, ...] = ()
    struck: tuple[int, ...] = ()
    holding: tuple[int, ...] = ()


class Exchange(Struct, omit_defaults=True):
    """How far the pair now fighting has got in its Minimal Melee Combat turn."""

    phases: tuple[tuple[int, int], ...]  # attacker and defender, the present one first
    attack: Picks | None = None  # secret until both are in
    defense: Picks | None = None


class Call(Struct, frozen=True, omit_defaults=True):
    """A turn that the referee has set, which comes before the queue."""

    figure: int
    doing: Doing
    target: int | None = None
    band: Band | None = None
    inches: int | None = None
    cover: int = 0
    begun: bool = False
    by_horse: bool = False


class State(Struct, omit_defaults=True):
    sides: dict[int, Side] = {}
    figures: dict[int, Figure] = {}
    engagements: dict[int, Engagement] = {}  # in the order they were formed
    round: int = 0
    step: int = 0
    phase: Phase = "muster"
    ended: bool = False
    duel: bool = False  # two fighters, and no round about them
    band: Band = "medium"  # for a shot whose order states no range
    distance: int | None = None  # the opening distance, when places are tracked
    prompt: Prompt = Muster()
    queue: list[int] = []  # the figures, or in a melee the engagements, still to come
    bout: Bout | None = None
    exchange: Exchange | None = None
    call: Call | None = None
    pending: tuple[Sequel | Clash, ...] = ()  # after any call, and before the queue
    rout: tuple[int, ...] = ()
    prompted: bool = False  # whether this phase has had anything in it
    skipped: tuple[tuple[int, Phase], ...] = ()
    carry_on: bool = False  # the referee declined to end the fight
    numbered: dict[str, int] = {}  # the highest number given to each name
    engagements_formed: int = 0
    units: bool = False  # whether it has had any, so that other fights never look for them
