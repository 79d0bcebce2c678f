"""Completion and preview for quick entry."""

from random import Random

from ..rules import engine
from ..rules.actions import effects
from ..rules.core.combat import Combat
from ..rules.model import commands, notation, records
from ..rules.model.dice import Cup
from ..rules.model.refusals import Prohibited, Refusal
from ..wording import lines, orders, prohibitions, terms
from .grammar import ORDER_WORDS, read
from .who import Directory, squash

MOST = 6

_WORDS = (
    *ORDER_WORDS,
    *effects.OUT_CONDITIONS[:3],
    *("prone", "fled", "surrendered", "hidden", "dead", "removed", "return", "ammo", "split"),
)


def completions(combat: Combat, line: str) -> list[str]:
    """Whole lines that finish the last word."""
    cut = max(line.rfind(mark) for mark in " >,+") + 1
    head, typed = line[:cut], squash(line[cut:])
    if not typed or head.casefold().startswith("note"):
        return []
    directory = Directory(combat.state)
    last = head.split()[-1] if head.split() else ">"
    wants_name = (
        last[-1] in ">,+" or last[0] == "+" or last in ("shoots", "closes", "charges", "unhorses")
    )
    names = (each[0].name.lower() for each in directory.by_name.values())
    labels = (figure.label.lower() for figure in directory.by_label.values())
    words = [*names, *labels, *["note"] * (not head)]
    matches = (word for word in (words if wants_name else _WORDS) if squash(word).startswith(typed))
    return [head + word for word in dict.fromkeys(matches) if squash(word) != typed][:MOST]


def preview(combat: Combat, line: str) -> tuple[str, bool]:
    """What the line would do, and whether it can be done. This spoils `combat`."""
    names = terms.Names(combat.state)
    try:
        command = read(combat, line)
        cost = ""
        if isinstance(command, commands.Declare):
            cost = orders.cost(combat, combat.figure(command.figures[0]), command.order)
        happened = engine.play(combat.state, combat.rules, command, Cup(Random(0)))
    except Refusal as refusal:
        return str(refusal), False
    except Prohibited as warning:
        return " ".join(prohibitions.sentence(names, each) for each in warning.prohibitions), False
    effect = command.effect if isinstance(command, commands.Affect) else None
    if isinstance(effect, commands.Damage | commands.Heal) and notation.parse(effect.amount).faces:
        # The dice are not rolled until Enter, so no number can be promised.
        assert isinstance(command, commands.Affect)
        what = "damage" if isinstance(effect, commands.Damage) else "healing"
        return f"{names.many(command.figures)}: {effect.amount} {what}, rolled by the app.", True
    told = lines.tell(names, (ln for ln in happened if not isinstance(ln.record, records.Skipped)))
    sentences = [each.text for each in told[:MOST]] + ["…"] * (len(told) > MOST)
    if any(
        isinstance(ln.record, records.ConditionBegan) and not ln.record.condition.out
        for ln in happened
    ):
        sentences.append("This condition does not put anyone out of the fight.")
    return " ".join([*sentences, cost]).strip() or "That changes nothing.", True
