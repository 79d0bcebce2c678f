"""The app's picks. Nothing here is told what the other fighter picked."""

from typing import Literal

from ...model.prompts import Picks
from . import chart, odds
from .chart import Fighter

SHARES = 10**6  # the faces of the die by which a mix is drawn


def mix(
    skill: Literal["novice", "master"],
    attacker: Fighter,
    defender: Fighter,
    first: bool,
    attacks: bool,
) -> dict[Picks, float]:
    if skill == "master":
        return odds.best_mixes(attacker, defender, first)[not attacks]
    choices = chart.ATTACKS if attacks else chart.defenses(defender.shield)
    return dict.fromkeys(choices, 1 / len(choices))


def draw(shares: dict[Picks, float], roll: int) -> Picks:
    left = (roll - 0.5) / SHARES
    for picks, share in shares.items():
        left -= share
        if left <= 0:
            return picks
    raise AssertionError("the shares add up to less than 1")
