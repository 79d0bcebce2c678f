"""A fight driven by figure names, for tests of the rules."""

from copy import deepcopy
from random import Random

import pytest
from referee.rules.dice import Cup, Roll, RollNeeded
from referee.rules.refusals import Prohibited
from referee.rules.state import Order, State, Stats

from referee.rules import commands, engine, prompts, records, ruleset

ARMOR_CLASSES = {name: number for number, name in ruleset.standard().armor.items()}


class Table:
    def __init__(self, sides=("Party", "Foes"), distance=None, system="man_to_man", **house):
        self.rules = ruleset.standard(ruleset.HouseRules(**house), system)
        self.state = State(distance=distance)
        self.lines = []
        self.generator = Random(1)
        for name in sides:
            self.do(commands.AddSide(name, party=name == "Party", app_rolls=False))

    def __getitem__(self, label):
        return next(each for each in self.state.figures.values() if each.label == label)

    @property
    def prompt(self):
        return self.state.prompt

    def label(self, key):
        return self.state.figures[key].label

    def side(self, name):
        return next(each for each in self.state.sides.values() if each.name == name)

    def do(self, command, *rolls, allow=(), dice=None):
        """Answer each pause for dice as a page does: from `rolls`, or by asking `dice`."""
        recorded: list[Roll] = []
        typed, rolls = None, list(rolls)
        while True:
            state, cup = deepcopy(self.state), Cup(self.generator, recorded, typed)
            try:
                lines = engine.play(state, self.rules, command, cup, allow)
            except RollNeeded as pause:
                recorded = cup.rolls
                typed = dice(pause.ask.caption) if dice else rolls.pop(0)
                continue
            assert not rolls, "the action asked for fewer rolls than expected"
            self.state = state
            self.lines += lines
            return [line.record for line in lines]

    def add(self, name, side, hp=10, armor=None, count=None, place=None, **stats):
        if armor:
            stats["armor_class"] = ARMOR_CLASSES[armor]
        key = self.side(side).key
        self.do(commands.AddFigures(key, name, count, (str(hp),), Stats(**stats), place=place))
        return self

    def begin(self):
        """Up to the first declarations, with initiative in the order of the sides."""
        self.do(commands.Accept())
        self.do(commands.SetSurprise())
        self.do(commands.SetInitiative(tuple(self.state.sides)))
        return self

    def order(self, *labels, move=(), allow=(), **order):
        for field in ("shoot", "close", "strike"):
            if order.get(field):
                order[field] = self[order[field]].key
        keys = tuple(self[label].key for label in labels)
        order = Order(first_move=2 in move, second_move=4 in move, **order)
        return self.do(commands.Declare(keys, order), allow=allow)

    def engage(self, attacker, defender, higher=None, **how):
        higher = higher and self[higher].key
        self.do(commands.Engage(self[attacker].key, self[defender].key, higher=higher, **how))

    def affect(self, effect, *labels, deed=None):
        return self.do(commands.Affect(tuple(self[each].key for each in labels), effect, deed))

    def correct(self, label, **changes):
        return self.do(commands.Correct((self[label].key,), changes))

    @property
    def up(self):
        return self.label(self.prompt.figure)

    def step(self):
        """Take the default, with every roll as low as it can be: attacks miss, morale holds."""
        lowest = {"shoot": 2, "strike": 2, "morale": 2, "clash": 0}
        if isinstance(self.prompt, prompts.UnitCheck):  # a unit holds on a high roll
            lowest["morale"] = 12
        return self.do(commands.Accept(), dice=lambda caption: lowest.get(caption.purpose, 1))

    def until(self, kind, step=None):
        for _ in range(500):
            if isinstance(self.prompt, kind) and step in (None, self.state.step):
                return self.prompt
            self.step()
        raise AssertionError(f"no {kind.__name__} came up")

    def finish_round(self):
        """Play on to the next declarations. Returns the lines logged on the way."""
        start = len(self.lines)
        self.step()
        self.until(prompts.Declarations)
        return self.lines[start:]

    def shots(self, label):
        """The steps in which this figure shoots during the rest of the round."""
        key = self[label].key
        return [
            line.step
            for line in self.finish_round()
            if isinstance(line.record, records.Attacked)
            and (line.record.figure, line.record.doing) == (key, "shoot")
        ]

    def blows(self):
        """Who strikes during the rest of the round, by initial."""
        attacks = [
            ln.record for ln in self.finish_round() if isinstance(ln.record, records.Attacked)
        ]
        return "".join(self.label(each.figure)[0] for each in attacks if each.doing == "strike")

    def needs(self):
        """Who strikes during the rest of the round, and what each blow needs."""
        attacks = [ln.record for ln in self.finish_round()]
        return [
            (self.label(each.figure) + "'s horse" * each.odds.by_horse, each.odds.needs)
            for each in attacks
            if isinstance(each, records.Attacked)
        ]

    def standing(self, name):
        return sum(each.standing for each in self.state.figures.values() if each.name == name)

    def logged(self, kind):
        return [line.record for line in self.lines if isinstance(line.record, kind)]

    def warnings(self, command):
        """The names of the prohibitions that stop this command."""
        with pytest.raises(Prohibited) as stopped:
            self.do(command)
        return [each.name for each in stopped.value.prohibitions]


def duel(aude=None, grub=None, **house):
    """Aude of the party and Grub of the foes, at the first declarations, with no orders."""
    table = Table(**house).add("Aude", "Party", **(aude or {})).add("Grub", "Foes", **(grub or {}))
    table.begin().order("Aude", "Grub")
    return table


def armies(red, blue, **house):
    """The same with two units, each given as its number, its troops and any other stats."""
    table = Table(**house)
    for name, side, (count, troops, *stats) in (("Red", "Party", red), ("Blue", "Foes", blue)):
        table.add(name, side, count=count, troops=troops, **dict(*stats))
    table.begin().order(*(each.label for each in table.state.figures.values()))
    return table
