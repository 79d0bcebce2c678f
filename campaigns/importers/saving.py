"""Compare drafts with what a campaign has, and save those that the referee wants."""

from collections import Counter
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any, Literal

import msgspec
from django.db import transaction

from referee import ledger
from referee.rules.model import hit_dice, notation
from referee.rules.model.state import Stats
from referee.wording import terms

from .. import bestiary
from ..models import Campaign, Character, new_key
from ..roster import characters
from .drafts import RECORD, Checker, Draft
from .entries import plain

Status = Literal["new", "same", "differs", "repeat", "wrong"]


@dataclass
class Plan:
    """What saving would do with one draft."""

    draft: Draft
    values: dict[str, Any]
    errors: dict[str, str]
    name: str
    status: Status = "new"
    stored: Character | None = None
    changes: dict[str, Any] = field(default_factory=dict)
    said: list[str] = field(default_factory=list)
    rolled: int | None = None

    @property
    def outcome(self) -> str:
        if self.status == "differs":
            return "updated" if self.draft.choice == "update" else "kept"
        if self.status in ("new", "wrong") and self.draft.choice == "skip":
            return "skipped"
        return {"new": "added", "wrong": "wrong"}.get(self.status, "same")

    @property
    def dice(self) -> str | None:
        """What to roll for one of the roster whose hit points are not given."""
        points, hd = self.values["hit_points"], self.values["hd"]
        if self.draft.role == "monster" or (points or "").isdecimal():
            return None
        if not points and not hd and (level := self.values["level"]):
            hd = str(level)
        return points or hit_dice.usual_hit_points(hd)


def _handle(role: str, name: str) -> str:
    """Also the key of what an import adds, so that it is known again after a change of name."""
    shelf = "bestiary" if role == "monster" else "roster"
    return sha256(f"{shelf} {plain(name).casefold()}".encode()).hexdigest()[:32]


def _stored(campaign: Campaign | None) -> dict[str, Character]:
    if not campaign:
        return {}
    # Of namesakes the last wins, which is the one in play.
    found = list(campaign.characters.filter(deleted=None).order_by("-dead", "-retired", "-id"))
    return {each.key: each for each in found} | {_handle(e.role, e.name): e for e in found}


def _name(draft: Draft) -> str:
    known = (("AC", "armor_class"), ("HD", "hd"), ("move", "move"), ("damage", "damage"))
    stats = ", ".join(f"{word} {draft.cells[key]}" for word, key in known if draft.cells.get(key))
    return draft.cells.get("name") or (f"Unnamed ({stats[:50]})" if stats else "Unnamed")


def recognize(drafts: list[Draft], campaign: Campaign | None) -> None:
    """Where the referee put a figure last time outranks a guess at its role."""
    stored = _stored(campaign)
    for draft in drafts:
        first = _name(draft.members()[0])
        places = ((draft.role, _name(draft)), ("monster", _name(draft)), ("foe", first))
        for place in places if draft.role_guessed else ():
            if known := stored.get(_handle(*place)):
                draft.role = known.role
                break


def plan(drafts: list[Draft], campaign: Campaign | None, checker: Checker) -> list[Plan]:
    """A band that is bound for the roster becomes a plan for each of its members."""
    stored, plans = _stored(campaign), []
    stock = {name.casefold() for name in bestiary.stock()}
    taken: set[str] = set()
    namesakes: Counter[str] = Counter()
    seen: dict[object, Plan] = {}
    for whole in drafts:
        wrong = checker.check(whole)[1]
        for draft in [whole] if whole.role == "monster" or wrong else whole.members():
            each = Plan(draft, *checker.check(draft), _name(draft))
            plans.append(each)
            handle = first = _handle(draft.role, each.name)
            if each.errors:
                each.status = "wrong"
                continue
            twin = seen.setdefault((handle, repr(each.values | {"name": None})), each)
            if twin is not each:
                each.status = "repeat"
                each.said.append(f"The same as {twin.draft.where}, so it is saved once.")
                continue
            while handle in taken:
                namesakes[first] += 1
                each.name = f"{_name(draft)[:53]} ({namesakes[first] + 1})"
                handle = _handle(draft.role, each.name)
            if handle != first:
                each.said.append(f"Another row has this name, so this one is “{each.name}”.")
            elif not draft.cells.get("name"):
                each.said.append(f"Unless you name it, it is “{each.name}”.")
            if known := stored.get(handle):
                _compare(each, known, checker)
            elif each.dice:
                each.said.append(f"It has no fixed hit points, so {each.dice} is rolled on saving.")
            elif draft.role == "monster" and each.name.casefold() in stock:
                each.said.append("In this campaign it takes the place of the stock entry.")
            if each.outcome != "skipped":
                taken.add(handle)
    return plans


def _compare(each: Plan, known: Character, checker: Checker) -> None:
    """Only what the import states can change, and never what play has changed."""
    each.stored = known
    has = {name: known.record.get(name) for name in RECORD} | {"hit_points": known.hit_points}
    kept = {"ammunition"} if has["ammunition"] is not None else set()
    kept |= {"hit_points"} if each.dice else set()
    told = []
    for name, old in has.items():
        new = each.values[name]
        if new is not None and new != old and name not in kept:
            each.changes[name] = new
            was, now = ("none" if v in (None, "") else terms.thing(str(v)) for v in (old, new))
            told.append(f"{checker.fields[name].label} {was} → {now}")
    if each.draft.role != known.role:
        each.changes["role"] = each.draft.role
        told.append(f"{Character.ROLES[known.role]} → {Character.ROLES[each.draft.role]}")
    had = " ".join(known.notes.split())
    if added := [note for note in (each.values["notes"] or "").split("; ") if note not in had]:
        each.changes["notes"] = f"{known.notes}\n{'; '.join(added)}".strip()
        told.append("more notes")
    each.status = "differs" if told else "same"
    if _handle(known.role, known.name) != _handle(known.role, each.name):
        each.said.append(f"It was imported before, and is now called “{known.name}”.")
    if known.dead or known.retired:
        fate = "dead" if known.dead else "retired"
        each.said.append(f"Yours is {fate}, and stays so. For someone new, give another name.")
    if told:
        each.said.append(f"Updating would change: {'; '.join(told)}.")


@transaction.atomic
def save(drafts: list[Draft], campaign: Campaign, checker: Checker) -> list[Plan]:
    """Planned again under the lock, so that a form sent twice adds nothing the second time."""
    plans = plan(drafts, campaign, checker)
    keys = set(campaign.characters.values_list("key", flat=True))
    Character.objects.bulk_create(
        _new(each, campaign, keys) for each in plans if each.outcome == "added"
    )
    updates = [(e.stored, e.changes) for e in plans if e.stored and e.outcome == "updated"]
    with characters.changing(known for known, _ in updates):
        for known, changes in updates:
            for name, value in changes.items():
                if name in RECORD:
                    known.record[name] = value
                else:
                    setattr(known, name, value)
    return plans


def _new(each: Plan, campaign: Campaign, keys: set[str]) -> Character:
    values, role = each.values, each.draft.role
    if each.dice:
        dice = notation.parse(each.dice)
        each.rolled = max(1, dice.throw(ledger.generator) + dice.bonus)
    key = _handle(role, each.name)
    each.stored = Character(
        campaign=campaign,
        key=new_key() if key in keys else key,
        role=role,
        name=each.name,
        record=msgspec.to_builtins(Stats(**{name: values[name] for name in RECORD})),
        hit_points=str(each.rolled or values["hit_points"] or ""),
        notes=values["notes"] or "",
    )
    if role != "monster":
        each.stored.wounds = values["wounds"] or 0
        each.stored.experience = values["experience"] or 0
        each.stored.gold = values["gold"] or 0
    return each.stored


def summary(plans: list[Plan], done: bool) -> str:
    """Such as "2 added to the roster and 1 already there"."""
    add, update, skip = (
        ("added", "updated", "skipped") if done else ("to add", "to update", "to skip")
    )
    words = {
        "roster": f"{add} to the roster",
        "bestiary": f"{add} to the bestiary",
        "updated": update,
        "kept": "different from yours and left alone",
        "same": "already there",
        "skipped": skip,
        "wrong": "to correct",
    }
    counts = Counter(
        ("bestiary" if each.draft.role == "monster" else "roster")
        if each.outcome == "added"
        else each.outcome
        for each in plans
    )
    return terms.listing([f"{counts[key]:,} {text}" for key, text in words.items() if counts[key]])
