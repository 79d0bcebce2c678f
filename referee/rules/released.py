"""Import paths and names from earlier releases, which programs may still use.

Nothing in the app reads this module, and nothing new belongs in it but a name that has moved.
"""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any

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
    "deeds.spell_hindrances": "actions.magic.hindrances",
    "man_to_man.bouts.SPARE_WEAPON": "core.weapons.SPARE_WEAPON",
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


MERGED: dict[str, Any] = {
    "sequence.winner": lambda combat: combat.winner(),
}
