"""The fight sheet: a row for each figure, side by side in the order of initiative."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from msgspec.structs import replace

from referee.ledger import Moment
from referee.rules import morale, quiver
from referee.rules.combat import Combat
from referee.rules.duel import fighters
from referee.rules.ruleset import STEPS, Ruleset
from referee.rules.state import Figure, Side
from referee.wording import terms

from . import arms, boxes, duel, house, shots, spells, standing

BLANK_ROWS = 11
BOXES_A_LINE = 10
LINES_A_RUN = 6  # of hit point boxes; a run is never split, so a long one would waste paper


@dataclass(frozen=True)
class Row:
    name: str = ""
    about: str = ""
    out: bool = False
    hp: str = ""
    hp_boxes: str = ""
    armor_boxes: str = ""
    arm_lost: bool = False
    situation: str = ""
    order: str = ""
    this_round: str = ""
    rounds: tuple[str, ...] = ()
    ammunition: int | None = None
    ammunition_boxes: str = ""
    spell_boxes: spells.Boxes | None = None


@dataclass(frozen=True)
class Run:
    """Figures whose records are alike, which share one statement of it."""

    rows: list[Row]
    lines: list[arms.Line]
    armor: arms.Armor | None = None
    move: str = ""


@dataclass(frozen=True)
class Block:
    name: str
    situation: str
    against: list[arms.Armor]
    runs: list[Run]


def filled(moment: Moment) -> dict[str, object]:
    combat, state = moment.combat, moment.combat.state
    by_side: dict[int, list[Figure]] = defaultdict(list)
    for figure in sorted(state.figures.values(), key=combat.precedence):
        if figure.status != "removed":
            by_side[figure.side].append(figure)
    worn = {side: _columns(combat, each) for side, each in by_side.items()}
    blocks, known = [], spells.in_fight(moment)
    for side in combat.sides_in_order():
        foes = {armor for key, armors in worn.items() if key != side.key for armor in armors}
        against = sorted(foes, reverse=True) or arms.armors(combat.rules)
        blocks.append(_block(combat, side, by_side[side.key], against, known))
    first = max(state.round, 1)
    return _frame(combat.rules, blocks) | {
        "rounds": range(first, first + shots.ROUNDS),
        "step": state.step if state.round and not state.ended else None,
        "when": standing.when(combat),
        "up": standing.up(moment),
        "range": state.band if state.distance is None else "",
        "pairs": standing.pairs(combat),
        "in_melee": combat.in_melee,
        "charts": duel.charts() if combat.rules.system == "duel" else None,
    }


def blank(rules: Ruleset) -> dict[str, object]:
    against = arms.armors(rules)
    row = Row(
        hp_boxes=boxes.fives(30, 30),
        rounds=(boxes.steps(("ready",) * len(STEPS)),) * shots.ROUNDS,
        ammunition_boxes=boxes.fives(20, 20),
    )
    lines = [arms.Line(band=band, needs=("",) * len(against)) for band in ("melee", "missile")]
    block = Block("", "", against, [Run([row], lines)] * BLANK_ROWS)
    return _frame(rules, [block]) | {"rounds": [""] * shots.ROUNDS, "rates": house.rates(rules)}


def _frame(rules: Ruleset, blocks: list[Block]) -> dict[str, object]:
    return {
        "blocks": blocks,
        "columns": max([3, *(len(block.against) for block in blocks)]),
        "steps": terms.STEP_NAMES,
        "house_rules": house.changed(rules),
    }


def _columns(combat: Combat, figures: list[Figure]) -> set[arms.Armor]:
    """Those that these figures are attacked on, or will be if a shield arm is lost (D10)."""
    maimed = [replace(each, arm_lost=True) for each in figures if combat.rules.system == "duel"]
    return {arms.column(combat, each) for each in figures + maimed}


def _block(
    combat: Combat,
    side: Side,
    figures: list[Figure],
    against: list[arms.Armor],
    known: dict[int, spells.Boxes],
) -> Block:
    runs = []
    for _, members in groupby(figures, arms.kind):
        alike = list(members)
        lines, armor = arms.lines(combat.rules, alike[0], against), arms.worn(combat, alike[0])
        for run in _runs(alike):
            rows = [_row(combat, each, each is run[0], known.get(each.key)) for each in run]
            runs.append(Run(rows, lines, armor, f"{run[0].rate}″"))
    return Block(side.name, standing.of_side(combat, side, figures), against, runs)


def _runs(alike: list[Figure]) -> Iterator[list[Figure]]:
    tallest = -(-max(each.max_hp for each in alike) // BOXES_A_LINE)
    length = max(LINES_A_RUN // max(tallest, 1), 1)
    return (alike[start : start + length] for start in range(0, len(alike), length))


def _row(combat: Combat, figure: Figure, first: bool, spell_boxes: spells.Boxes | None) -> Row:
    left = quiver.ammunition(combat, figure)
    rounds = shots.rounds(combat, figure) if figure.missile else []
    armor = fighters.build(figure).armor if combat.rules.system == "duel" else 0
    return Row(
        figure.label,
        _about(combat, figure) if first else "",
        figure.present and not figure.standing,
        str(figure.hp) if figure.hp == figure.max_hp else f"{figure.hp}/{figure.max_hp}",
        boxes.fives(figure.hp, figure.max_hp),
        boxes.fives(fighters.armor_left(figure), armor) if armor else "",
        figure.arm_lost,
        *standing.of_figure(combat, figure),
        tuple(map(boxes.steps, rounds)),
        left,
        boxes.fives(left, left, boxes.MOST_AMMUNITION) if left else "",
        spell_boxes,
    )


def _about(combat: Combat, figure: Figure) -> str:
    checks = figure.morale is not None or not combat.side(figure.side).party  # R17
    facts = [
        arms.rank(figure),
        "leader" * figure.leader,
        f"morale {morale.score(figure)}" * checks,
        f"known as {figure.alias}" if figure.alias else "",
    ]
    return ", ".join(filter(None, facts))
