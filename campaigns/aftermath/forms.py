from collections.abc import Iterator
from hashlib import sha256
from typing import Any

import msgspec
from django import forms
from msgspec.structs import replace

from referee import history
from referee.forms.fields import Number, Text, flag
from referee.ledger import Moment, mark_journaled
from referee.rules.core.riders import horse_hp
from referee.rules.model.notation import MAX_NUMBER
from referee.rules.model.state import Figure, Stats

from ..forms import PlainForm
from ..journal import index, scores
from ..models import Character
from ..roster import characters, spells
from ..roster.forms import MOST_POINTS
from ..spoils import Share, Spoils
from . import reckoning
from .reckoning import Proposal

MOST_NEWCOMERS = 30  # past this the party is an army, and not a roster


class AftermathForm(PlainForm):
    wide = ("loot",)

    gold = Number("Gold found", 0, MOST_POINTS // 2, hint="0")
    experience = Number("Experience for foes", 0, MOST_POINTS // 2, hint="0")
    loot = Text("Other loot", 500, hint="a silver horn, two potions")

    def __init__(self, moment: Moment, data: Any = None) -> None:
        super().__init__(data)
        self.moment, self.entry = moment, index.chronicle(moment.fight)
        self.spoils = spoils = self.entry.spoils
        self.defeated = reckoning.defeated(moment.combat)
        self.suggested = reckoning.experience(self.defeated)
        self.proposals = list(self._proposals())
        self.initial = {
            "gold": spoils.gold or None,
            "loot": spoils.loot,
            "experience": max(spoils.experience + self.suggested - spoils.suggested, 0),
        }
        for proposal in self.proposals:
            self._add_row(proposal)
        # What the proposals were worked out from. Another tab may change it.
        roster = [(p.character.pk, p.hp, p.ammunition, p.spent, p.dead) for p in self.proposals]
        self.basis = sha256(repr((moment.fight.version, spoils, roster)).encode()).hexdigest()

    def rows(self) -> list[tuple[Proposal, dict[str, forms.BoundField]]]:
        found: dict[str, dict[str, forms.BoundField]] = {}
        for field in self:
            key, _, name = field.name.partition("-")
            found.setdefault(key, {})[name] = field
        return [(each, found[str(each.figure.key)]) for each in self.proposals]

    def save(self) -> None:
        data = self.cleaned_data
        gold, experience = data["gold"] or 0, data["experience"] or 0
        rows = [(each, {n: data[f.name] for n, f in row.items()}) for each, row in self.rows()]
        sharing = max(sum(_takes_a_share(*each) for each in rows), 1)
        even = {"gold": gold // sharing, "experience": (experience + gold) // sharing}
        shares = dict(self.spoils.shares)
        with characters.changing(each.character for each in self.proposals):
            for proposal, row in rows:
                if row.get("joins", True):
                    shares[proposal.figure.key] = _settle(proposal, row, even)
        version, loot = self.moment.fight.version, data["loot"] or ""
        spoils = Spoils(version, gold, loot, experience, self.suggested, shares)
        self.entry.aftermath = msgspec.to_builtins(spoils, str_keys=True)
        self.entry.save(update_fields=["aftermath"])
        mark_journaled(self.entry.pk, False)

    def _proposals(self) -> Iterator[Proposal]:
        fight, combat = self.moment.fight, self.moment.combat
        done = scores.of(history.actions(fight))
        figures = [each for each in combat.state.figures.values() if each.status != "removed"]
        shares = self.spoils.shares
        keys = {each.key: self.spoils.character_of(each) for each in figures}
        known = {each.key: each for each in characters.roster(fight.campaign)}
        namesakes = {
            each.name.casefold(): each
            for each in known.values()
            if not each.dead and each.key not in keys.values()
        }
        party = {f.key for f in figures if combat.side(f.side).party and not (f.troops or f.engine)}
        for figure in figures:
            character = known.pop(keys[figure.key] or "", None)
            if not keys[figure.key] and figure.key in party and len(party) <= MOST_NEWCOMERS:
                character = namesakes.get(figure.label.casefold()) or self._newcomer(figure)
            if character:
                cast, before = done[figure.key].spells, shares.get(figure.key)
                yield reckoning.propose(combat, figure, cast, character, before)

    def _newcomer(self, figure: Figure) -> Character:
        stats = Stats(**{name: getattr(figure, name) for name in Stats.__struct_fields__})
        return Character(
            campaign=self.moment.fight.campaign,
            role="character" if figure.morale is None else "hireling",
            name=figure.label[:60],
            record=msgspec.to_builtins(replace(stats, armor_lost=0, dismounted=False)),
            hit_points=str(figure.max_hp),
        )

    def _add_row(self, proposal: Proposal) -> None:
        character, before, name = proposal.character, proposal.before, proposal.character.name
        row: dict[str, forms.Field] = {
            "hp": Number(f"{name}: hit points", 0, character.max_hp, required=True),
            "dead": flag(f"{name}: dead"),
            "spent": Text(f"{name}: spells spent", 500),
        }
        initial = {"hp": proposal.hp, "dead": proposal.dead, "spent": ", ".join(proposal.spent)}
        if proposal.ammunition is not None:
            row["ammunition"] = Number(f"{name}: ammunition", 0, MAX_NUMBER, required=True)
            initial["ammunition"] = proposal.ammunition
        if character.role in characters.PARTY_ROLES:
            for award in ("experience", "gold"):
                row[award] = Number(f"{name}: {award}", 0, MOST_POINTS, hint="share")
                # An even share stays one, and so follows a change in the total.
                initial[award] = getattr(before, award) if award in before.stated else None
        if character.stats.horse and proposal.figure.horse and not horse_hp(proposal.figure):
            row["horse"], initial["horse"] = flag(f"{name}: horse killed"), True
        if proposal.typed_in:
            row["joins"] = flag(f"{name}: carry over to the roster")
            initial["joins"] = not self.spoils.version
        for part, field in row.items():
            field.widget.attrs["aria-label"] = field.label
            self.fields[f"{proposal.figure.key}-{part}"] = field
            self.initial[f"{proposal.figure.key}-{part}"] = initial[part]


def _takes_a_share(proposal: Proposal, row: dict[str, Any]) -> bool:
    return "gold" in row and (proposal.died_since or not row["dead"])


def _settle(proposal: Proposal, row: dict[str, Any], even: dict[str, int]) -> Share:
    character, awards = proposal.character, {}
    character.wounds, character.dead = character.max_hp - row["hp"], row["dead"]
    character.spent = spells.split(row["spent"])
    if "ammunition" in row:
        character.record["ammunition"] = row["ammunition"]
    if row.get("horse"):
        horseless = replace(character.stats, horse=None, horse_hp=None, barded=False)
        character.record = msgspec.to_builtins(horseless)
    stated = tuple(award for award in even if row.get(award) is not None)
    for award, share in even.items():
        awards[award] = row[award] if award in stated else share * _takes_a_share(proposal, row)
        more = awards[award] - getattr(proposal.before, award)
        setattr(character, award, getattr(character, award) + more)
    character.save()
    return replace(
        proposal.seen, died=row["dead"] and not proposal.died_since, stated=stated, **awards
    )
