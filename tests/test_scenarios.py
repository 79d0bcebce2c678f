"""Worked fights: orders go in as commands, and the log must match line for line."""

import os
import tomllib
from pathlib import Path

import pytest
from referee.rules.refusals import Prohibited

from referee.rules import commands, prompts, records

from .table import Table

FOLDER = Path(os.environ.get("SCENARIOS") or Path(__file__).parent / "scenarios")
FILES = sorted(FOLDER.rglob("*.toml"))


def test_there_are_scenarios():
    assert FILES, f"no *.toml below {FOLDER}"


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.relative_to(FOLDER).as_posix())
def test_scenario(path):
    scenario = tomllib.loads(path.read_text(encoding="utf-8"))
    table = play(scenario)
    lines = [
        f"{line.round}.{line.step} {text}"
        for line in table.lines
        if (text := word(table, line.record))
    ]
    assert lines == scenario["expect"]


def play(scenario):
    table, dice = Table(scenario["sides"]), {}
    for name, figure in scenario["figures"].items():
        stats = dict(figure)
        dice[name] = iter(stats.pop("rolls", [])), iter(stats.pop("damage", []))
        table.add(name, ammunition=9999, **stats)

    def roll(caption):
        rolls, damage = dice[table.label(caption.figure)]
        return next(damage, 1) if caption.purpose == "damage" else next(rolls, 2)

    table.begin()
    for orders in scenario["rounds"]:
        for name in scenario["figures"]:
            declare(table, name, orders.get(name, {}))
        table.do(commands.Accept())
        while not isinstance(table.prompt, prompts.Declarations):
            if isinstance(table.prompt, prompts.LastSide):
                return table
            table.do(answer(table, orders), dice=roll)
    return table


def declare(table, name, order):
    def target(key):
        # The page offers only standing targets; `answer` keeps to the one that was meant.
        if key in order:
            foes = [f for f in table.state.figures.values() if f.side != table[name].side]
            standing = [foe.label for foe in foes if foe.standing]
            return order[key] if table[order[key]].standing else standing[0]

    table.order(
        name,
        shoot=target("shoot"),
        inches=order.get("range", 1),
        move=order.get("move", ()),
        close=target("engage"),
        charge=order.get("charge", False),
        approach="rear" if order.get("rear") else None,
        parry=order.get("parry", False),
        spell=order.get("cast"),
        misc=order.get("misc"),
    )


def answer(table, orders):
    prompt = table.prompt
    if isinstance(prompt, prompts.Morale):
        return commands.Pass()
    order = orders.get(table.label(prompt.figure), {})
    if isinstance(prompt, prompts.Shot):
        try:
            table.do(commands.Aim(table[order["shoot"]].key, inches=order.get("range", 1)))
        except Prohibited:
            return commands.Pass()
        return commands.Attack()
    if isinstance(prompt, prompts.Movement) and prompt.foe:
        return commands.Move(contact=None if table.label(prompt.foe) == order["engage"] else False)
    return commands.Accept()


def word(table, record):
    name = table.label
    match record:
        case records.Attacked():
            verb = {"shoot": "shoots", "strike": "strikes"}[record.doing]
            result = {
                "hit": f"hits for {record.damage}",
                "miss": "misses",
                "break": "breaks the weapon",
            }[record.result]
            horse = "'s horse" if record.odds.by_horse else ""
            who = f"{name(record.figure)}{horse} {verb} {name(record.target)}"
            return f"{who}, needs {record.odds.needs}, {result}"
        case records.Engaged():
            return f"{name(record.figure)} engages {name(record.target)}"
        case records.Performed():
            return f"{name(record.figure)} {'casts' if record.doing == 'cast' else 'acts'}"
        case records.Moved():
            return f"{name(record.figure)} moves"
        case records.Withdrew():
            return f"{name(record.figure)} withdraws"
        case records.Fell():
            return f"{name(record.figure)} falls"
