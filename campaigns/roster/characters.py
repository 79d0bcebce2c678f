"""A character as a figure, and keeping prepared fights abreast of the roster."""

from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet
from msgspec.structs import asdict, replace

from referee import ledger
from referee.models import Combatant
from referee.rules import engine
from referee.rules.model import commands
from referee.rules.model.records import Value
from referee.rules.model.state import Stats
from referee.rules.ruleset import Ruleset

from ..models import Campaign, Character
from . import spells

PARTY_ROLES = ("character", "hireling")


def roster(campaign: Campaign) -> QuerySet[Character]:
    return campaign.characters.filter(deleted=None).exclude(role="monster")


def active(campaign: Campaign) -> QuerySet[Character]:
    return roster(campaign).filter(dead=False, retired=False)


def has_fought(character: Character) -> bool:
    """In any fight that has begun, deleted ones too."""
    figures = Combatant.objects.filter(
        fight__campaign=character.campaign_id, character=character.key
    )
    return character.parts.exists() or figures.exclude(fight__phase="muster").exists()


def ready_spells(character: Character) -> list[str]:
    return spells.without(spells.split(character.stats.spells), character.spent)


def enlist(character: Character, side: int, rules: Ruleset) -> commands.AddFigures:
    hp, max_hp = _hit_points(character, rules)
    return commands.AddFigures(
        side,
        character.name,
        hp=(str(max_hp),),
        stats=_stats(character),
        character=character.key,
        wounds=max_hp - hp,
    )


def as_figure(character: Character, rules: Ruleset) -> dict[str, Value]:
    """The fields of a figure that follow from the character."""
    stats, (hp, max_hp) = _stats(character), _hit_points(character, rules)
    gone = character.dead or character.retired or character.deleted
    return asdict(stats) | {
        "name": character.name,
        "hp": hp,
        "max_hp": max_hp,
        "joined_hp": hp,
        "joined_ammunition": stats.ammunition,
        "status": "removed" if gone else None,
    }


@contextmanager
def changing(characters: Iterable[Character]) -> Iterator[None]:
    """Save these afterward, and carry what changed into the fights that have not begun."""
    with transaction.atomic():
        changed = {each.key: each for each in characters if each.pk}
        before = {
            each.key: each
            for each in Character.objects.filter(pk__in=[each.pk for each in changed.values()])
        }
        yield
        for character in changed.values():
            character.save()
        if changed:
            _carry_over(before, changed)


def rest(characters: list[Character], hit_points: int | None) -> None:
    """None heals every wound. Any rest brings spells back."""
    with changing(characters):
        for each in characters:
            wounds = min(each.wounds, each.max_hp)
            each.wounds = 0 if hit_points is None else max(wounds - hit_points, 0)
            each.spent = []


def _carry_over(before: dict[str, Character], after: dict[str, Character]) -> None:
    campaign = next(iter(after.values())).campaign
    prepared = campaign.fights.filter(phase="muster", ended=False)
    holding = Combatant.objects.filter(fight__in=prepared, character__in=after)
    for pk in set(holding.values_list("fight", flat=True)):
        moment = ledger.from_head(pk)
        rules, changes = moment.combat.rules, {}
        for figure in moment.combat.state.figures.values():
            if figure.character in after:
                # Only the differences, so that what was set up for this one fight stays.
                old, new = (as_figure(each[figure.character], rules) for each in (before, after))
                differing = {name: value for name, value in new.items() if value != old[name]}
                changes[figure.key] = playable(differing, rules)
        if changes := {key: each for key, each in changes.items() if each}:
            ledger.act(pk, moment.fight.version, ledger.Action(commands.CarryOver(changes)))


def playable(fields: dict[str, Value], rules: Ruleset) -> dict[str, Value]:
    """Without a weapon that the campaign added after this fight took its tables."""
    tables: dict[str, Container[object]] = {"weapon": rules.weapons, "missile": rules.missiles}
    return {
        name: value
        for name, value in fields.items()
        if name not in tables or value is None or value in tables[name]
    }


def _stats(character: Character) -> Stats:
    return replace(character.stats, spells=", ".join(ready_spells(character)) or None)


def _hit_points(character: Character, rules: Ruleset) -> tuple[int, int]:
    """Now, and in full. A build's HITS are few, so wounds alone do not take the last of them."""
    full = engine.SYSTEMS[rules.system].hit_points(character.stats) or character.max_hp
    return max(full - character.wounds, min(character.hp, 1)), full
