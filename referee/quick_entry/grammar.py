"""What may follow a name in quick entry. `docs/keyboard.md` lists the same forms."""

import re
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from ..rules.core.combat import Combat
from ..rules.model import commands, notation, prompts
from ..rules.model.refusals import Refusal
from ..rules.model.state import Figure, Order, Stats, Status
from ..rules.ruleset import BANDS
from ..wording import naming, terms
from .who import Directory, squash

MAX_NAME, MAX_CONDITION = 60, 30

STATUS_WORDS: dict[str, Status | None] = {
    **dict.fromkeys(("flees", "flee", "fled"), "fled"),
    **dict.fromkeys(("surrenders", "surrender", "surrendered"), "surrendered"),
    **dict.fromkeys(("hides", "hide", "hidden"), "hidden"),
    **dict.fromkeys(("dead", "dies", "die"), "dead"),
    **dict.fromkeys(("removed", "remove"), "removed"),
    **dict.fromkeys(("returns", "return", "arrives", "arrive", "revealed"), None),
}
ORDER_WORDS = (
    "shoots", "closes", "charges", "casts", "does", "moves", "advances", "retreats", "withdraws",
    "parries", "stands", "mounts", "dismounts", "unhorses",
)  # fmt: skip
# Without these, a near miss would become a condition that does nothing.
_SYNONYMS = {
    **{word[:-1]: word for word in ORDER_WORDS},
    **dict.fromkeys(("attacks", "attack", "strikes", "strike", "targets"), ">"),
    **dict.fromkeys(("sleep", "sleeps", "sleeping", "slept"), "asleep"),
    **dict.fromkeys(("killed", "slain"), "dead"),
    **dict.fromkeys(("down", "falls"), "=0"),
    **dict.fromkeys(("heal", "heals", "healed"), "+"),
    **dict.fromkeys(("takes", "damage"), "-"),
    **dict.fromkeys(("holds", "waits"), "stands"),
    "parry": "parries",
    "do": "does",
    "paralysed": "paralyzed",
}
_NUMBERED_FIELDS = {"hp": "hp", "ammo": "ammunition", "at": "place", "crew": "crew"}


def read(combat: Combat, line: str) -> commands.Command:
    if note := re.fullmatch(r"note(?:\s+|:\s*)(.+)", line.strip(), re.IGNORECASE):
        return commands.Note(note[1])
    directory, text = Directory(combat.state), notation.plain(line)
    if arrival := re.fullmatch(r"\+\s*(\d{0,6})\s*(.*)", text):
        return _arrival(combat, directory, int(arrival[1] or 1), arrival[2])
    words = re.sub(r"\s*(>+)\s*", r" \1 ", text).split() or [""]
    figures, rest = directory.leading(words)
    if not rest:
        raise Refusal(f"{terms.figures(figures)}: add what happens, such as -4, asleep or > aude.")
    verb, tail = rest[0].casefold(), " ".join(rest[1:])
    verb = _SYNONYMS.get(verb, verb)
    everyone = tuple(each.key for each in figures)
    # Of several, a line means those it can apply to: the dead do not flee, or come back.
    able = _those(figures, lambda f: f.hp > 0 and not f.status)
    if verb[0] in "-+":
        amount = str(notation.parse(f"{verb[1:]} {tail}".strip()))
        if verb[0] == "-":
            return _affect(combat, able, commands.Damage(amount))
        return _affect(combat, _those(figures, lambda f: not f.status), commands.Heal(amount))
    if verb[0] == "=" or verb in _NUMBERED_FIELDS:
        field, number = (
            ("hp", verb[1:] + tail) if verb[0] == "=" else (_NUMBERED_FIELDS[verb], tail)
        )
        return commands.Correct(everyone, {field: _number(number, negative=field == "place")})
    if verb in STATUS_WORDS and not tail:
        status = STATUS_WORDS[verb]
        away = _those(figures, lambda f: f.status not in (None, "dead"))
        keys = everyone if status in ("dead", "removed") else able if status else away
        return _affect(combat, keys, commands.SetStatus(status))
    if verb == "hit" and not tail and isinstance(combat.state.prompt, prompts.Impact):
        return commands.Under(able)
    if verb == "split" and not tail:
        return commands.Split(everyone)
    if verb == "not" and tail:
        return _affect(combat, everyone, commands.EndCondition(_SYNONYMS.get(tail, tail)))
    if verb in (*ORDER_WORDS, ">", ">>"):
        return commands.Declare(everyone, _order(combat, directory, figures, verb, tail))
    return _affect(combat, able, _condition(f"{verb} {tail}".strip()))


def _those(figures: list[Figure], fit: Callable[[Figure], bool]) -> tuple[int, ...]:
    return tuple(each.key for each in list(filter(fit, figures)) or figures)


def _condition(text: str) -> commands.SetCondition:
    found = re.fullmatch(r"([^\W\d_]\D*?)(?:\s+(?:for\s+)?([1-9]\d{0,2})(?:\s*rounds?)?)?", text)
    if not found or len(found[1]) > MAX_CONDITION:
        raise Refusal(f"“{text}” is not understood. Try -4, +2, =5, asleep 3 or > aude.")
    return commands.SetCondition(found[1], int(found[2]) if found[2] else None)


def _affect(combat: Combat, keys: tuple[int, ...], effect: commands.Effect) -> commands.Affect:
    of_deed = isinstance(combat.state.prompt, prompts.Deed)
    return commands.Affect(keys, effect, "more" if of_deed else None)


def _number(text: str, negative: bool) -> int:
    if not re.fullmatch(r"-?\d{1,4}" if negative else r"\d{1,4}", text.strip()):
        raise Refusal(f"End with a whole number up to {notation.MAX_NUMBER}.")
    return int(text)


def _arrival(combat: Combat, directory: Directory, count: int, text: str) -> commands.AddFigures:
    """More of a kind already here are copies of it. A new kind joins the referee's side."""
    name = terms.capital(naming.singular(text) if count > 1 else text)
    if not 0 < len(name) <= MAX_NAME:
        raise Refusal(f"Say who arrives, in up to {MAX_NAME} characters, as in “+4 orc”.")
    kind = directory.by_name.get(squash(text)) or directory.by_name.get(squash(name))
    if not kind:
        sides = combat.state.sides.values()
        side = next((each.key for each in sides if not each.party), len(sides))
        return commands.AddFigures(side, name, count if count != 1 else None)
    model = kind[-1]
    stats = Stats(**{field: getattr(model, field) for field in Stats.__struct_fields__})
    stats = replace(stats, ammunition=None, leader=False, armor_lost=0, arm_lost=False)
    stats = replace(stats, dismounted=False, crew=None)
    hp = model.hit_dice or str(model.max_hp)
    return commands.AddFigures(model.side, model.name, count, (hp,), stats)


def _order(
    combat: Combat, directory: Directory, figures: list[Figure], word: str, tail: str
) -> Order:
    """The word changes its own part of a stated order, and replaces an assumed one."""
    first = next((each for each in figures if each.standing), figures[0])
    order = first.order
    if not order.stated and word not in ("parries", "does", "unhorses"):
        order = Order()
    steps = re.search(r"(?:^|(?:^|\s+)in\s+(?:step\s+)?)([24])$", tail)
    when = steps[1] if steps else "24"
    go: dict[str, Any] = {"first_move": "2" in when, "second_move": "4" in when}
    if word in ("casts", "does"):
        if not 0 < len(tail) <= MAX_NAME:
            raise Refusal(f"Say what, in up to {MAX_NAME} characters, as in “mordo casts Sleep”.")
        return replace(order, spell=tail) if word == "casts" else replace(order, misc=tail)
    tail = tail[: steps.start()] if steps else tail
    if word in (">", ">>", "shoots", "closes", "charges"):
        if order.close:  # on the old target, so it goes with it
            order = replace(order, first_move=False, second_move=False, close=None)
        return _aimed(combat, directory, first, order, word, tail, go)
    if word == "unhorses":
        aimed = _order(combat, directory, figures, "closes", tail) if tail else order
        return replace(aimed, aim_for="unhorse")
    if tail:
        raise Refusal(
            f"“{tail}” is not understood after “{word}”. Only “in 2” or “in 4” may follow."
        )
    if word == "parries":
        if combat.rules.system == "d20":
            raise Refusal("There is no parry under the d20 alternative.")
        return replace(order, parry=True)
    if word in ("mounts", "dismounts"):
        return replace(order, saddle="mount" if word == "mounts" else "dismount")
    if word == "stands":
        return Order()
    heading = {"advances": "forward", "moves": None}.get(word, "back")
    return replace(first.order if first.order.shoot else order, **go, close=None, heading=heading)


def _aimed(
    combat: Combat,
    directory: Directory,
    figure: Figure,
    order: Order,
    word: str,
    tail: str,
    go: dict[str, Any],
) -> Order:
    words = re.sub(r"^(?:on|at)\s+", "", tail).split()
    band = words.pop().casefold() if len(words) > 1 and words[-1].casefold() in BANDS else None
    if not words:
        raise Refusal("Name the target, as in “orc6 > aude”.")
    targets = directory.find(" ".join(words))
    target = next((each for each in targets if each.standing), targets[0])
    order = replace(order, spread=word == ">>" or len(targets) > 1)
    if word[0] == ">" and combat.pair(figure, target):
        return replace(order, strike=target.key)
    if word == "shoots" or (word[0] == ">" and figure.shoots):
        inches = None if band else order.inches
        return replace(order, shoot=target.key, band=band or order.band, inches=inches)
    return replace(order, **go, close=target.key, heading=None, charge=word == "charges")
