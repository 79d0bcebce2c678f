"""What each source, such as a fight, has done to each character, and how much of it still holds."""

from ..models import Character, Consequence
from . import measures
from .measures import MEASURES, Tally


def of(source: str) -> dict[str, Consequence]:
    """By the character's key."""
    found = Consequence.objects.filter(source=source).select_related("character__campaign")
    return {each.character.key: each for each in found.order_by("id")}


def without(character: Character, consequence: Consequence | None) -> Character:
    """The character as it would be if that had never been carried over. It is not for saving."""
    if consequence is None:
        return character
    return measures.shifted(character, measures.minus({}, consequence.borne))


def revised(old: Consequence, done: Tally) -> Tally:
    """What the character should bear, now that the source is found to have done this instead.

    A rest since, or a number that the referee typed, still counts. But to take something back
    never gives more than is still borne: a wound that has healed cannot heal another.
    """
    wanted = {}
    for each in old.borne | old.done | done:
        borne, before, now = old.borne.get(each, 0), old.done.get(each, 0), done.get(each, 0)
        wanted[each] = borne + now - before
        if before > 0 and now < before:
            wanted[each] = max(wanted[each], min(now, borne, 0))
        elif before < 0 and now > before:
            wanted[each] = min(wanted[each], max(now, borne, 0))
    return wanted


def mend(character: Character) -> None:
    """Strike what the character has recovered from off its sources, the oldest first."""
    mending = list(character.consequences.filter(mending=True).order_by("-id"))
    left = measures.of(character) if mending else {}
    for consequence in mending:
        healed = {}
        for each, amount in ailments(consequence.borne).items():
            kept = min(amount, left.get(each, 0))
            left[each], healed[each] = left.get(each, 0) - kept, amount - kept
        if any(healed.values()):
            consequence.borne = measures.minus(consequence.borne, healed)
            consequence.mending = bool(ailments(consequence.borne))
            consequence.save()


def ailments(tally: Tally) -> Tally:
    """The part of it that a character can recover from."""
    return {
        measures.key(kind, name): amount
        for kind, measure in MEASURES.items()
        if measure.mends
        for name, amount in measures.part(tally, kind).items()
        if amount > 0
    }
