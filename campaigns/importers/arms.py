"""Attacks, damage and weapons. A figure has one damage roll, one weapon and one missile weapon."""

import re
from typing import NamedTuple

from referee.rules.model import notation
from referee.rules.model.refusals import Refusal
from referee.wording import terms

from .armory import Armory, uninverted
from .drafts import Draft
from .entries import blank, brief, split
from .labels import squash

_THROWN = {"spear": "throwing_spear", "hand_axe": "throwing_axe"}
# M4. The large kind is for a blow that can do more than a sword's usual 6.
_NATURAL = {
    "bite|teeth|fangs?|beak|jaws": ("small_teeth", "large_teeth"),
    "claws?|talons?|pincers?": ("small_claws", "large_claws"),
    "fists?|blows?|slam": (None, "great_fists"),
}
_BLOW = re.compile(rf"\b({'|'.join(_NATURAL)}|horns?|hoof|hooves|sting|tail|gore|kick)\b", re.I)
_NOT_A_BLOW = re.compile(r"\b(gaze|breath|spells?|spray|wail|song)\b", re.I)
_DICE = re.compile(
    r"(?<![\w.])(?:\d*d\d+(?: ?\+ ?\d*d\d+)*|\d+ ?- ?\d+|^\d+(?! ?[x×*]))"
    r"(?: ?[-+] ?\d+\b)?(?P<times> ?[x×*] ?\d\d+)?(?![.,]\d)(?=x\d|\W|$)",
    re.I,
)
_BETWEEN = r"[,;/&]| and |\+(?! ?\d+ ?(?:$|[,;/(]))"


class Attack(NamedTuple):
    times: int | None
    name: str
    damage: str


def read(draft: Draft, values: dict[str, str], loose: list[str], armory: Armory) -> None:
    texts = {
        field: uninverted(values.get(field, ""))
        for field in ("attacks", "damage", "weapon", "missile", "missile_damage")
    }
    routine = _attacks(draft, texts["attacks"], armory)
    carried = _parts(texts["weapon"])
    listed = _parts(texts["attacks"]) + _parts(texts["damage"])
    for field in ("weapon", "missile"):
        for part in _parts(texts[field]):
            if not _arm(draft, part, armory, field) and field not in draft.cells:
                _unknown(draft, field, part.name)
    for part in routine + listed:
        _arm(draft, part, armory, "")
    for text in loose:
        parts = _parts(uninverted(text)) if len(text.split()) < 7 else []
        carried += [each for each in parts if armory.find(each.name)]
        used = [_arm(draft, part, armory, "") for part in parts]
        if not used or not all(used):
            draft.note(text)
    for field in ("weapon", "missile"):
        if len(_parts(texts[field])) > 1:
            draft.note(f"{terms.capital(field)}s: {texts[field]}")
    blows = [each.damage for each in routine if each.damage]
    held = [each.damage for each in carried if each.damage and _is_blow(each, armory)]
    _damage(draft, "damage", [texts["damage"]] if texts["damage"] else blows or held[:1])
    if texts["missile_damage"]:
        _damage(draft, "missile_damage", [texts["missile_damage"]])
    if "weapon" not in draft.cells:
        _natural(draft, [*_parts(texts["weapon"]), *routine][:1], armory)


def _parts(text: str) -> list[Attack]:
    parts = []
    for piece in [] if blank(text) else split(text, rf"{_BETWEEN}|\bor\b"):
        found = re.fullmatch(
            r"(?:(\d{1,4})(?![-.d\d]|[ -]?h(?:anded)?\b) ?(?:[×*]|x\b)?)?(.*)", piece
        )
        assert found
        times, rest = found[1], found[2]
        if not times and (after := re.search(r"\(?(?:\bx|×) ?(\d)\b\)?", rest)):
            times, rest = after[1], rest.replace(after[0], "")
        aside = re.search(r"\((.*)\)|\d*d\d+.*|\d+-\d+.*", rest)
        damage = (aside[1] or aside[0]) if aside else ""
        if not re.search(r"d\d|^\d+(-\d+)?( ?\+.*| ?hp| points?)?$", damage, re.I):
            damage = ""  # "(club)" and "(20 arrows)" belong to the name
        name = rest.replace(aside[0], "") if aside and damage else rest
        parts.append(Attack(int(times) if times else None, name.strip(), damage))
    return parts


def _attacks(draft: Draft, text: str, armory: Armory) -> list[Attack]:
    """Count the blows of the first choice that has any, and return them."""
    if text.lower() in ("none", "nil"):
        draft.cells["attacks"] = "0"
    if blank(text):
        return []
    if not text.isdecimal():
        draft.note(f"Attacks: {text}")
    if re.match(r"[-+]|\d+[.,]\d|\d+ ?- ?\d+$|\d*d\d+$|[35]/2\b|1/[23]\b", text):
        draft.warn("attacks", f"“{brief(text)}” is not a whole number of attacks.")
        return []
    choices = [_parts(each.strip("[]")) for each in split(text, r"\bor\b")]
    for choice in choices:
        blows = [each for each in choice if _is_blow(each, armory)]
        if blows:
            total = sum(1 if each.times is None else each.times for each in blows)
            draft.cells["attacks"] = str(total)
            others = [each for each in choices if not all(armory.shoots(a.name) for a in each)]
            if len(others) > 1 or any(_NOT_A_BLOW.search(each.name) for each in choice):
                counted = f"{total} attack{'s' * (total != 1)}"
                draft.guess("attacks", f"“{brief(text, 80)}” is counted as {counted} in melee.")
            return blows
    if not any(armory.shoots(each.name) for choice in choices for each in choice):
        draft.warn("attacks", f"No number of melee attacks was found in “{brief(text)}”.")
    return []


def _is_blow(part: Attack, armory: Armory) -> bool:
    """Not a gaze or a bow, nor the poison of "1 bite + poison"."""
    if _NOT_A_BLOW.search(part.name) or armory.shoots(part.name):
        return False
    known = _BLOW.search(part.name) or armory.find(part.name) or "weapon" in part.name.lower()
    return bool(part.times is not None or part.damage or known)


def _arm(draft: Draft, part: Attack, armory: Armory, column: str) -> bool:
    """Take up a weapon if the figure has none of its kind. False if it is not one."""
    arm = armory.find(part.name)
    if arm and (column == "missile" or re.search("throw", part.name, re.I)):
        arm = arm._replace(key=_THROWN.get(arm.key, arm.key))
    if not arm or (column == "missile" and arm.key not in armory.missiles):
        return False
    in_hand = arm.key in armory.weapons and column != "missile"
    field = "weapon" if in_hand else "missile"
    if field in draft.cells:
        return draft.cells[field] == arm.key
    if not in_hand and arm.key not in armory.missiles:
        return False
    draft.cells[field] = arm.key
    draft.remarks = [each for each in draft.remarks if each.field != field]
    if not arm.exact:
        draft.guess(field, f"“{arm.written}” is read as {terms.thing(arm.key)}.")
    if (
        squash(part.name).removesuffix("s") != squash(arm.written).removesuffix("s")
        or not arm.exact
    ):
        if part.name not in draft.cells.get("notes", ""):
            draft.note(part.name)
        if re.search(r"[-+] ?\d", part.name):
            draft.guess(field, f"The bonus of “{brief(part.name)}” is kept only as a note.")
    if not in_hand:
        if shots := re.search(r"(\d+) (arrows|bolts|quarrels|stones|bullets)", part.name, re.I):
            draft.cells.setdefault("ammunition", shots[1])
        if dice := _DICE.search(part.damage):
            draft.cells["missile_damage"] = dice[0]
    return True


def _unknown(draft: Draft, field: str, name: str) -> None:
    if name.lower() not in ("weapon", "by weapon", "shield", "no"):
        kind = "weapon" if field == "weapon" else "missile weapon"
        draft.warn(field, f"“{brief(name)}” is not a {kind} of these rules. Choose the nearest.")
        draft.note(name)


def _damage(draft: Draft, field: str, texts: list[str]) -> None:
    rolls: list[str] = []
    odd = False
    for text in texts:
        for piece in split(text.replace("(", ",").replace(")", ","), r"[;/]|,(?!\d$)|\bor\b"):
            found = list(_DICE.finditer(re.sub(r"^\d+ ?[x×] ?(?=\d*d|\d+-)", "", piece)))
            try:
                if any(each["times"] for each in found) or (not found and _garbled(piece)):
                    raise Refusal(
                        f"“{brief(piece)}” is not damage. Write it like 1d6, 2d4+1 or 2-7."
                    )
                rolls += [str(notation.parse(each[0])) for each in found]
            except Refusal as refusal:
                draft.warn(field, str(refusal))
                odd = True
    written = " / ".join(texts)
    if rolls:
        draft.cells[field] = rolls[0]
    if len(set(rolls)) > 1:
        draft.guess(field, f"A figure has one damage roll: of “{brief(written)}”, {rolls[0]}.")
    elif not rolls and not odd and not blank(written) and "weapon" not in written.lower():
        draft.warn(field, f"No dice were found in the damage “{brief(written)}”.")
    noted = len(texts) > 1 or written in draft.cells.get("notes", "")
    if not (noted or blank(written) or _DICE.fullmatch(written)):
        draft.note(f"Damage: {written}")


def _garbled(piece: str) -> bool:
    return bool(re.search(r"\d", piece)) and not re.search(r"weapon|^[x×] ?\d$", piece, re.I)


def _natural(draft: Draft, first: list[Attack], armory: Armory) -> None:
    dice = notation.parse(draft.cells.get("damage", "0"))
    for words, kinds in _NATURAL.items():
        found = first and re.search(rf"\b({words})\b", first[0].name, re.I)
        if found and (key := kinds[dice.most + dice.bonus > 6]) in armory.weapons and key:
            draft.cells["weapon"] = key
            draft.remarks = [each for each in draft.remarks if each.field != "weapon"]
            draft.guess("weapon", f"“{found[0]}” is read as {terms.thing(key)}.")
