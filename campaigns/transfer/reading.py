"""A file, as a new campaign."""

from itertools import count

import msgspec
from django.db import transaction

from referee import ledger
from referee.models import Entry, Fight

from ..journal import index
from ..models import Campaign, Character, Chronicle, SavedBuild
from . import checks
from .layout import BuildData, CharacterData, ChronicleData, FightData, shared


def read(content: bytes) -> Campaign:
    """Raises Refusal before anything is written. What is already here is never touched."""
    data = checks.read(content)
    with transaction.atomic():
        house = msgspec.to_builtins(data.house_rules)
        campaign = Campaign(name=_free(data.name), house_rules=house, tables=data.tables)
        campaign.save()
        Campaign.objects.filter(pk=campaign.pk).update(created=data.created)
        Character.objects.bulk_create(
            Character(campaign=campaign, **shared(CharacterData, each)) for each in data.characters
        )
        SavedBuild.objects.bulk_create(
            SavedBuild(campaign=campaign, **shared(BuildData, each)) for each in data.builds
        )
        for raw in data.fights:
            _fight(campaign, msgspec.json.decode(raw, type=FightData))
        index.catch_up(campaign)
    return campaign


def _fight(campaign: Campaign, data: FightData) -> None:
    plain = shared(FightData, data, "ruleset", "chronicle", "head", "entries")
    fight = Fight(campaign=campaign, ruleset=_text(data.ruleset), **plain)
    entries = [
        (
            each.parent,
            Entry(
                created=each.created,
                format=each.format,
                state=each.state,
                command=_text(each.command),
                dice=_text(each.dice),
                lines=_text(each.lines),
                pause=None if (pause := _text(each.pause)) == "null" else pause,
            ),
        )
        for each in data.entries
    ]
    ledger.restore(fight, entries, data.head)
    Chronicle.objects.create(
        fight=fight,
        campaign=campaign,
        aftermath=msgspec.to_builtins(data.chronicle.aftermath, str_keys=True),
        **shared(ChronicleData, data.chronicle, "aftermath"),
    )


def _text(raw: msgspec.Raw) -> str:
    """As the ledger writes it, though an editor may have indented the file."""
    return msgspec.json.encode(msgspec.json.decode(raw)).decode()


def _free(name: str) -> str:
    taken = {each.name.casefold() for each in Campaign.objects.filter(deleted=None)}
    names = (name if n == 1 else f"{name[:72]} ({n})" for n in count(1))
    return next(each for each in names if each.casefold() not in taken)
