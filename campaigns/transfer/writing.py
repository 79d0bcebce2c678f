"""A campaign, as its file."""

from typing import IO

import msgspec
from django.db import transaction
from msgspec import Raw

from referee.models import Fight

from ..journal import index
from ..models import Campaign
from ..roster import consequences
from ..spoils import Spoils, source_of
from . import layout
from .layout import (
    BuildData,
    CharacterData,
    ChronicleData,
    ConsequenceData,
    EntryData,
    FightData,
    shared,
)

_JSON = ("command", "dice", "lines", "pause")


@transaction.atomic
def write(campaign: Campaign, file: IO[bytes]) -> None:
    """One fight at a time, a line each. The transaction keeps fights and roster in step."""
    index.catch_up(campaign)
    data = layout.CampaignData(
        layout.KIND,
        layout.VERSION,
        campaign.name,
        campaign.created,
        campaign.house,
        campaign.tables,
        [
            CharacterData(**shared(CharacterData, each))
            for each in campaign.characters.order_by("id")
        ],
        [BuildData(**shared(BuildData, each)) for each in campaign.builds.all()],
        fights=[],
    )
    file.write(msgspec.json.encode(data).removesuffix(b"]}"))
    for count, fight in enumerate(campaign.fights.order_by("id").iterator(50)):
        file.write((b",\n" if count else b"\n") + msgspec.json.encode(_fight(fight)))
    file.write(b"\n]}\n")


def _fight(fight: Fight) -> FightData:
    entries, chronicle = list(fight.entries.order_by("id")), index.chronicle(fight)
    places = {each.pk: place for place, each in enumerate(entries)}
    return FightData(
        **shared(FightData, fight, "ruleset", "chronicle", "head", "entries"),
        ruleset=Raw(fight.ruleset),
        chronicle=ChronicleData(
            **shared(ChronicleData, chronicle, "aftermath", "consequences"),
            aftermath=msgspec.convert(chronicle.aftermath, Spoils, str_keys=True),
            consequences=[
                ConsequenceData(**shared(ConsequenceData, each))
                for each in consequences.of(source_of(fight.pk)).values()
            ],
        ),
        head=places[fight.head_id or 0],
        entries=[
            EntryData(
                parent=places.get(each.parent_id or 0),
                created=each.created,
                format=each.format,
                state=bytes(each.state),
                **{name: Raw(getattr(each, name) or "null") for name in _JSON},
            )
            for each in entries
        ],
    )
