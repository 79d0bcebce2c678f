"""Chainmail man-to-man (M1-M11), as a resolution system for the round."""

from .attacks import attack, harm
from .bouts import blow, blow_hindrances, end_melee, hold_blows, next_blow
from .numbers import can_hit, shot_odds

__all__ = [
    "attack",
    "blow",
    "blow_hindrances",
    "can_hit",
    "end_melee",
    "harm",
    "hold_blows",
    "next_blow",
    "shot_odds",
]
