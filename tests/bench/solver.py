"""Solving Minimal Melee Combat, from nothing and then from memory."""

from time import perf_counter

from referee.rules.systems.duel import builds, odds

LONGEST = "DX3 HITS5 ARMOR5 sword shield", "DX4 HITS5 ARMOR4 sword shield"


def measure():
    own, foe = map(builds.parse, LONGEST)
    yield "duel of two 17-point shields, solved", _milliseconds([own], foe), "ms", 1000
    yield "the same, looked up again", _milliseconds([own], foe), "ms", None
    yield "every legal build against that foe", _milliseconds(builds.within(17), foe), "ms", None


def _milliseconds(fighters, foe):
    start = perf_counter()
    for each in fighters:
        odds.of(each, foe)
    return 1000 * (perf_counter() - start)
