"""A figure's weapons, and the numbers that they need against each armor."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import asdict, replace

from referee.rules import engine, man_to_man
from referee.rules.combat import Combat
from referee.rules.duel import fighters
from referee.rules.ruleset import BANDS, Ruleset
from referee.rules.state import DEFAULT_DAMAGE, DEFAULT_WEAPON, Figure, Side, State, Stats, Tally
from referee.wording import terms

NO_SHOT = "–"
DROPPED = "not in this campaign’s tables"  # a weapon of its own, since removed
# What befalls a figure in a fight, and so does not set it apart from its fellows.
_ITS_OWN = ("ammunition", "armor_lost")
_RECORD = [field for field in Stats.__struct_fields__ if field not in _ITS_OWN]


class Armor(NamedTuple):
    armor_class: int
    name: str

    @property
    def brief(self) -> str:
        return self.name.replace(" and ", " ").removesuffix(" only")


class Line(NamedTuple):
    """A weapon, or one range band of it, and what the bare dice need against each armor."""

    weapon: str = ""
    detail: str = ""
    band: str = ""
    needs: tuple[str, ...] = ()


def stand_in(key: int = 1, side: int = 1, stats: Stats | None = None) -> Figure:
    return Figure(
        key=key, name="", side=side, group=key, hp=1, max_hp=1, **asdict(stats or Stats())
    )


def rehearsal(rules: Ruleset, *figures: Figure) -> Combat:
    """A fight apart from any real one, in which to put questions to the engine."""
    sides = {1: Side(1, "", party=True), 2: Side(2, "")}
    state = State(sides, {each.key: each for each in figures}, round=1, phase="declare")
    return engine.survey(state, rules)


def kind(figure: Figure) -> tuple[object, ...]:
    """Equal for the members of a group whose records are alike."""
    return figure.group, *(getattr(figure, field) for field in _RECORD)


def rank(stats: Stats) -> str:
    """Such as "fighter 3" or "HD 4+1"."""
    level = "" if stats.level is None else str(stats.level)
    calling = f"{stats.character_class or 'level' * bool(level)} {level}".strip()
    return ", ".join(filter(None, [calling, stats.hd and f"HD {stats.hd}"]))


def armors(rules: Ruleset) -> list[Armor]:
    """From none to the best."""
    ranked = sorted(rules.armor.items(), reverse=True)
    return [Armor(number, terms.thing(name)) for number, name in ranked]


def column(combat: Combat, figure: Figure) -> Armor:
    """The one that it is attacked on."""
    name = combat.system.armor(combat, figure)[0]
    number = next(number for number, each in combat.rules.armor.items() if each == name)
    return Armor(number, terms.thing(name))


def worn(combat: Combat, figure: Figure) -> Armor:
    """M3: armor better than any column comes off the foe's roll."""
    armor, finer = column(combat, figure), combat.system.armor(combat, figure)[1]
    as_column = f"as AC {armor.armor_class}, at {terms.signed(finer)} to hit"
    return Armor(armor.armor_class + finer, as_column) if finer else armor


def lines(rules: Ruleset, figure: Figure, against: Iterable[Armor]) -> list[Line]:
    """The figure's own modifiers are counted in. Those of the moment are not."""
    figure = replace(figure, key=1, side=1, tally=Tally(), conditions=(), status=None, hp=1)
    targets = [
        stand_in(key, 2, Stats(armor_class=armor.armor_class))
        for key, armor in enumerate(against, 2)
    ]
    combat = rehearsal(rules, figure, *targets)
    return [_melee(combat, figure, targets), *_missile(combat, figure, targets)]


def _melee(combat: Combat, figure: Figure, targets: list[Figure]) -> Line:
    if combat.rules.system == "duel":
        return Line(
            fighters.build(figure).weapons.replace(" ", ", "), f"DX {fighters.fighter(figure).dx}"
        )
    if figure.attacks == 0:
        return Line("no attack")
    weapon = figure.weapon or DEFAULT_WEAPON
    if weapon not in combat.rules.weapons:
        return Line(terms.thing(weapon), DROPPED)
    blows = [man_to_man.blow(combat, figure, target) for target in targets]
    attacks = f"×{figure.attacks}" if (figure.attacks or 1) > 1 else ""
    return Line(
        f"{terms.thing(weapon)} {attacks}".strip(),
        _damage(combat, figure.damage),
        f"class {combat.rules.weapons[weapon].weapon_class}",
        tuple(str(blow.odds.needs) for blow in blows),
    )


def _missile(combat: Combat, figure: Figure, targets: list[Figure]) -> list[Line]:
    if figure.missile is None:
        return []
    if figure.missile not in combat.rules.missiles:
        return [Line(terms.thing(figure.missile), DROPPED)]
    duel = combat.rules.system == "duel"
    # D10: a build only settles which column a shot is rolled on.
    system = man_to_man if duel else combat.system
    found = [
        Line(
            band=f"{BANDS[band]} {reach}″",
            needs=tuple(
                str(system.shot_odds(combat, figure, target, band, 0).needs)
                if system.can_hit(combat, figure, target, band)
                else NO_SHOT
                for target in targets
            ),
        )
        for band, reach in enumerate(combat.rules.missiles[figure.missile].reach)
    ]
    damage = "1 hit" if duel else _damage(combat, figure.missile_damage)
    return [found[0]._replace(weapon=terms.thing(figure.missile), detail=damage), *found[1:]]


def _damage(combat: Combat, dice: str | None) -> str:
    return "kills" if combat.house.hits_kill else dice or DEFAULT_DAMAGE
