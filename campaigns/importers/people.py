"""Who a figure is: its name, its class and level, and where in the campaign it belongs."""

import re

from . import labels
from .drafts import Draft
from .entries import Batch, Entry, brief, tidy

_CLASSES = {
    "fighter": "f ftr fig fighter fightingman",
    "cleric": "c cl clr cleric",
    "magic-user": "m mu magicuser mage",
    "thief": "t th thf thief",
    "dwarf": "d dwarf",
    "elf": "e elf",
    "halfling": "h halfling",
    "paladin": "p pal paladin",
    "ranger": "r rgr ranger",
    "druid": "dr druid",
    "illusionist": "illusionist",
    "assassin": "assassin",
    "monk": "monk",
    "bard": "bard",
}
_CLASS = {word: name for name, words in _CLASSES.items() for word in words.split()}
_LEVEL = r"(?:level|lvl|lv)\.?"
_CLASS_FIRST = re.compile(rf"(?P<kind>\D+?)[ :,(/-]*(?:{_LEVEL} ?)?(?P<level>\d\d?)\)?", re.I)
_LEVEL_FIRST = re.compile(
    rf"(?:{_LEVEL} ?|l(?=\d))?(?P<level>\d\d?)(?:st|nd|rd|th)?[ -]*(?:{_LEVEL} )?(?P<kind>\D+)",
    re.I,
)
_ROLES = {
    "hireling": r"hirelings?|retainers?|hench\w+|followers?|mercenar\w+",
    "foe": r"named foes?|villains?|npcs?|boss(es)?",
    "monster": r"monsters?|bestiary|creatures?|foes|enemies|encounters?",
    "character": r"pcs?|(player )?characters?|players?|party|roster",
}
_COUNTS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def name(draft: Draft, written: str, table: bool) -> int | None:
    """Returns how many there are, if the name says: "Orcs (6)", "6 orcs" or "Orc x6"."""
    text = re.sub(r"^'(?=[-=+@])", "", tidy(written)).strip("* ")
    band = None
    if not table:
        text = re.sub(r"^\d{1,3}[.)] ", "", text)
        if found := re.fullmatch(
            rf"(.+?) ?(?:\((\d{{1,4}})\)| [x×] ?(\d{{1,4}}))|(\d{{1,4}}|{'|'.join(_COUNTS)})"
            r"(?: ?[x×])? ([^\W\d].*)",
            text,
            re.I,
        ):
            number = (found[2] or found[3] or found[4]).lower()
            # "Two Rivers guard" is a name, and "two guards" a count.
            if number.isdecimal() or re.search("(s|men)$", text):
                band = int(number) if number.isdecimal() else _COUNTS.index(number) + 2
                text = found[1] or found[5]
        if found := re.fullmatch(r"(.+?) ?\((\d*d\d+(?:[-+]\d+)?|\d+[-–]\d+)\)", text, re.I):
            draft.note(f"Number: {found[2]}")
            text = found[1]
        found = re.fullmatch(r"(.+?)(?: ?\((.+)\)|(?:[,:]| [-—–]) (.+))", text)
        if found and known_class(draft, found[2] or found[3]):
            text = found[1]
    if len(text) > 60:
        draft.warn("name", "The name is cut to 60 characters.")
        draft.note(brief(text, 200))
    if re.search(r"^#[A-Z/0]+[?!]$|[\xa1-\xff]{3}|Ã[\xa0-\xbf]|\ufffd", text):
        draft.warn("name", "The name looks garbled, by a spreadsheet or by the file’s encoding.")
    if not text:
        draft.warn("name", "No name was given.")
    draft.cells["name"] = text[:60]
    return band


def known_class(draft: Draft, text: str) -> bool:
    """Take "F3" or "3rd-level fighter", where any other words might have stood."""
    found = _CLASS_FIRST.fullmatch(text) or _LEVEL_FIRST.fullmatch(text)
    kind = found and _CLASS.get(labels.squash(found["kind"]))
    if not found or not kind or "character_class" in draft.cells or re.match(r"d\d|\d+d$", text):
        return False
    draft.cells |= {"character_class": kind, "level": found["level"]}
    return True


def character_class(draft: Draft, text: str) -> None:
    first, *others = re.split(r"(?<=\d) ?/ ?(?=\D)", text)
    found = _CLASS_FIRST.fullmatch(first) or _LEVEL_FIRST.fullmatch(first)
    kind = found["kind"].strip() if found else text
    draft.cells["character_class"] = _CLASS.get(labels.squash(kind), kind)
    if found:
        draft.cells["level"] = found["level"]
        if others:
            draft.guess("character_class", f"Of the classes “{brief(text)}”, the first is used.")
            draft.note(f"Class: {text}")


def role(draft: Draft, entry: Entry, batch: Batch, file_name: str) -> None:
    stated = entry.values.get("role", "")
    if found := "foe" if stated.lower() in ("foe", "enemy") else _role(stated, whole=True):
        draft.role = found
        return
    if stated:
        draft.note(f"Type: {stated}")
    classed = "character_class" in draft.cells or "player" in entry.labels
    # Players' characters never check morale.
    follows = "morale" in draft.cells
    if not batch.table:
        draft.role = ("foe" if follows else "character") if classed else "monster"
        return
    titled = _role(entry.heading) or _role(file_name)
    wild = entry.labels & {"kind", "appearing", "treasure"}
    armed = "weapon" in entry.labels and draft.cells.get("hit_points", "").isdecimal()
    draft.role = titled or ("character" if classed or (armed and not wild) else "monster")
    if draft.role == "character" and follows:
        draft.role = "hireling"


def _role(text: str, whole: bool = False) -> str | None:
    """A title may name several, as "Party and hirelings" does, and then the first counts."""
    text = text.replace("_", " ")
    match = re.fullmatch if whole else re.search
    found = {
        each.start(): role
        for role, words in _ROLES.items()
        if (each := match(rf"\b({words})\b", text, re.I))
    }
    return found[min(found)] if found else None
