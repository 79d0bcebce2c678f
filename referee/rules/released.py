"""Import paths and names from earlier releases, which programs may still use.

Nothing in the app reads this module, and nothing new belongs in it but a name that has moved.
"""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any

from .core import modifiers
from .core.combat import Combat
from .core.harm import Harm, deal
from .core.space import Line
from .model.commands import Source
from .model.prompts import Odds
from .model.state import Engagement, Figure
from .systems import duel
from .systems.man_to_man import numbers

MOVED = {
    "roster": "edits.roster",
    "paper": "edits.paper",
    "sequence": "round.sequence",
    "opening": "round.opening",
    "turns": "round.turns",
    "runs": "round.group_turns",
    "sequels": "round.follow_ups",
    "orders": "actions.orders",
    "movement": "actions.movement",
    "missiles": "actions.missiles",
    "effects": "actions.effects",
    "morale": "actions.morale",
    "schedule": "actions.firing_schedule",
    "quiver": "actions.ammunition",
    "deeds": "actions.miscellaneous",
    "tactics": "actions.attack_options",
    "man_to_man": "systems.man_to_man",
    "d20": "systems.d20",
    "duel": "systems.duel",
    "mass": "systems.mass",
    "artillery": "systems.artillery",
    "arms": "systems.dispatch",
    "combat": "core.combat",
    "casualties": "core.casualties",
    "targets": "core.targets",
    "units": "core.units",
    "riders": "core.riders",
    "heroes": "core.heroes",
    "seam": "core.protocols",
    "ground": "core.space",
    "state": "model.state",
    "stats": "model.stats",
    "prompts": "model.prompts",
    "commands": "model.commands",
    "records": "model.records",
    "refusals": "model.refusals",
    "troops": "model.troops",
    "dice": "model.dice",
    "notation": "model.notation",
    "hit_dice": "model.hit_dice",
}

RENAMED = {
    "deeds.magic_turn": "actions.magic.turn",
    "deeds.miscellaneous_hindrances": "actions.miscellaneous.hindrances",
    "deeds.miscellaneous_turn": "actions.miscellaneous.turn",
    "deeds.perform": "actions.casting.perform",
    "deeds.spell_hindrances": "actions.magic.hindrances",
    "man_to_man.bouts.SPARE_WEAPON": "core.weapons.SPARE_WEAPON",
    "man_to_man.bouts.taken_from_behind": "core.modifiers.taken_from_behind",
    "man_to_man.numbers.modifiers": "core.modifiers.listed",
    "paper.carry_over": "edits.carry_over.take_in",
    "quiver.ammunition": "actions.ammunition.shots_left",
}


def install() -> None:
    """Enter each old path in `sys.modules`, and each old name in its module."""
    _module("engine")  # which loads all the rest
    for old, new in MOVED.items():
        setattr(sys.modules[__package__], old, _module(new))
        new_path, old_path = f"{__package__}.{new}", f"{__package__}.{old}"
        # A package's own modules too, or their old paths would load second copies of them.
        for path in [each for each in sys.modules if f"{each}.".startswith(f"{new_path}.")]:
            sys.modules[old_path + path.removeprefix(new_path)] = sys.modules[path]
    for old, new in RENAMED.items():
        module, _, name = new.rpartition(".")
        _enter(old, getattr(_module(module), name))
    for old, merged in MERGED.items():
        _enter(old, merged)


def _module(path: str) -> ModuleType:
    return import_module(f"{__package__}.{path}")


def _enter(path: str, value: object) -> None:
    *owners, name = path.split(".")
    owner: object = sys.modules[__package__]
    for each in owners:
        owner = getattr(owner, each)
    setattr(owner, name, value)


def _harm(combat: Combat, figure: Figure, amount: int) -> None:
    figure.hp = max(figure.hp - amount, 0)


def _harm_in_a_duel(combat: Combat, figure: Figure, amount: int) -> None:
    _harm(combat, figure, duel.absorb(figure, amount))


def _strike_down(combat: Combat, figure: Figure, source: Source) -> None:
    deal(combat, figure, Harm(max(figure.hp, 1), source, outright=True))


def _blow_odds(combat: Combat, striker: Figure, target: Figure, rear: bool, parried: bool) -> Odds:
    pair = combat.pair(striker, target)
    rounds = pair.rounds if pair else int(not rear)
    supposed = Engagement(0, striker.key, target.key, 0 if rear else rounds)
    supposed.approach = "rear" if rear else None
    attack = modifiers.blow(striker, target, supposed if pair or rear else None)
    attack.parried_by = numbers.gap(combat, target, striker) if parried else None
    return numbers.melee_odds(combat, attack)


def _horse_odds(combat: Combat, rider: Figure, target: Figure) -> Odds:
    return numbers.melee_odds(combat, modifiers.Attack(rider, target, by_horse=True))


def _direction(combat: Combat, figure: Figure, foe: Figure | None, away: bool) -> int:
    return Line(combat, 0).direction(figure, foe, away)


MERGED: dict[str, Any] = {
    "casualties.strike_down": _strike_down,
    "combat.Combat.regrouped": lambda self: setattr(self, "morale_stale", True),
    "combat.Combat.reordered": lambda self: None,
    "d20.harm": _harm,
    "duel.fighters.harm": _harm_in_a_duel,
    "duel.harm": _harm_in_a_duel,
    "ground.direction": _direction,
    "man_to_man.attacks.harm": _harm,
    "man_to_man.harm": _harm,
    "man_to_man.numbers.blow_odds": _blow_odds,
    "man_to_man.numbers.horse_odds": _horse_odds,
    "seam.System.harm": lambda self, combat, figure, amount: None,
    "sequence.winner": lambda combat: combat.winner(),
}
