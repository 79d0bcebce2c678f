"""What befalls a figure: "orc3 -4", "aude +2", "orc2-4 asleep 3", "orc1 wakes", "orcs flee"."""

import re
from collections.abc import Callable

from ..limits import MAX_CONDITION, MAX_ROUNDS
from ..rules.core.combat import Combat
from ..rules.model import commands, notation, prompts
from ..rules.model.refusals import Refusal
from ..rules.model.state import Figure, Status
from ..wording import terms
from . import words
from .words import STATUS_WORDS, Phrase


def read(combat: Combat, figures: list[Figure], phrase: Phrase) -> commands.Command | None:
    if phrase.verb[0] == "-":
        return _affect(combat, _able(figures), commands.Damage(_amount(phrase)))
    if phrase.verb[0] == "+":
        present = _those(figures, lambda f: not f.status)
        return _affect(combat, present, commands.Heal(_amount(phrase)))
    if phrase.verb in STATUS_WORDS:
        phrase.must_end()
        return _set_status(combat, figures, STATUS_WORDS[phrase.verb])
    if phrase.verb in ("hit", "hits"):
        if phrase.tail or not isinstance(combat.state.prompt, prompts.Impact):
            raise Refusal("“Hit” says who is under an engine’s shot. For damage, type -4 or -1d6.")
        return commands.Under(_able(figures))
    if phrase.verb == "not":
        return _end(combat, figures, phrase.tail)
    if phrase.verb == "recovers":
        phrase.must_end()
        return _recover(combat, figures)
    return None


def condition(combat: Combat, figures: list[Figure], phrase: Phrase) -> commands.Affect:
    text = str(phrase)
    found = re.fullmatch(
        r"([^\W\d_]\D*?)(?:\s+(?:for\s+)?(\d{1,9})(?:\s*rounds?)?)?", text, re.IGNORECASE
    )
    if not found or len(found[1]) > MAX_CONDITION:
        raise Refusal(f"“{text}” is not understood. Try -4, +2, =5, asleep 3 or > aude.")
    rounds = int(found[2]) if found[2] else None
    if rounds is not None and not 1 <= rounds <= MAX_ROUNDS:
        raise Refusal(f"A condition lasts from 1 to {MAX_ROUNDS} rounds, or until it is ended.")
    return _affect(combat, _able(figures), commands.SetCondition(found[1], rounds))


def _amount(phrase: Phrase) -> str:
    typed = re.sub(r"\s*(?:hp|hit points?|points?|damage)$", "", str(phrase)[1:], flags=re.I)
    if not typed.strip():
        raise Refusal("Give the amount, as a number or as dice.")
    return str(notation.parse(typed.strip()))


def _set_status(combat: Combat, figures: list[Figure], status: Status | None) -> commands.Affect:
    if status in ("dead", "removed"):
        keys = tuple(each.key for each in figures)
    elif status:
        keys = _able(figures)
    else:
        keys = _those(figures, lambda f: f.status not in (None, "dead"))
    return _affect(combat, keys, commands.SetStatus(status))


def _end(combat: Combat, figures: list[Figure], typed: str) -> commands.Affect:
    """A condition, or being hidden, fled or the like."""
    if not typed:
        raise Refusal("Say what has ended, as in “orc2 not asleep”.")
    name = typed.casefold()
    if not any(each.name == name for figure in figures for each in figure.conditions):
        name = str(words.phrase(typed))
        if status := STATUS_WORDS.get(name):
            keys = tuple(each.key for each in figures if each.status == status)
            if keys:
                return _affect(combat, keys, commands.SetStatus(None))
    return _affect(combat, tuple(each.key for each in figures), commands.EndCondition(name))


def _recover(combat: Combat, figures: list[Figure]) -> commands.Several:
    """End every condition that puts them out."""
    names = dict.fromkeys(each.name for f in figures for each in f.conditions if each.out)
    if not names:
        raise Refusal(f"{terms.figures(figures)}: there is no condition to recover from.")
    keys = tuple(each.key for each in figures)
    return commands.Several(tuple(_affect(combat, keys, commands.EndCondition(n)) for n in names))


def _able(figures: list[Figure]) -> tuple[int, ...]:
    return _those(figures, lambda f: f.hp > 0 and not f.status)


def _those(figures: list[Figure], fit: Callable[[Figure], bool]) -> tuple[int, ...]:
    """Of several, a line means those it can apply to: the dead do not flee, or come back."""
    return tuple(each.key for each in list(filter(fit, figures)) or figures)


def _affect(combat: Combat, keys: tuple[int, ...], effect: commands.Effect) -> commands.Affect:
    of_deed = isinstance(combat.state.prompt, prompts.Deed)
    return commands.Affect(keys, effect, "more" if of_deed else None)
