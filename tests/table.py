"""A fight driven by figure names, for tests of the rules."""

from copy import deepcopy
from random import Random

from referee.rules import commands, engine, ruleset
from referee.rules.dice import Cup, Roll, RollNeeded
from referee.rules.state import Order, State, Stats

ARMOR_CLASSES = {name: number for number, name in ruleset.standard().armor.items()}


class Table:
    def __init__(self, sides=("Party", "Foes"), distance=None, **house):
        self.rules = ruleset.standard(ruleset.HouseRules(**house))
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
