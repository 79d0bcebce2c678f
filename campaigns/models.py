import uuid

import msgspec
from django.db import models
from django.urls import reverse

from referee.rules import ruleset
from referee.rules.ruleset import HouseRules, Ruleset
from referee.rules.state import Stats


class Campaign(models.Model):
    name = models.CharField(max_length=80)
    created = models.DateTimeField(auto_now_add=True)
    house_rules = models.JSONField(default=dict)  # copied into each new fight
    tables = models.JSONField(default=dict)  # likewise: the CSV of each table that it has changed
    deleted = models.DateTimeField(null=True)  # only put out of sight

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.pk])

    @property
    def house(self) -> HouseRules:
        return msgspec.convert(self.house_rules, HouseRules)

    def rules(self, system: str = "man_to_man") -> Ruleset:
        return ruleset.standard(self.house, system, self.tables)


def new_key() -> str:
    return uuid.uuid4().hex


class Character(models.Model):
    """Someone in the roster, or with the role "monster" a kind of foe in the bestiary."""

    ROLES = {
        "character": "Player character",
        "hireling": "Hireling",
        "foe": "Named foe",
        "monster": "Bestiary",
    }

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    key = models.CharField(max_length=32, default=new_key)  # its figures' `character`
    role = models.CharField(max_length=10, choices=ROLES)
    name = models.CharField(max_length=60)
    record = models.JSONField(default=dict)  # `Stats`
    # In the roster, one number. In the bestiary also dice, or a number for each of a band with
    # commas between, or nothing, to roll the hit dice.
    hit_points = models.TextField(default="")
    notes = models.TextField(default="")

    wounds = models.PositiveIntegerField(default=0)
    spent = models.JSONField(default=list)  # spells
    experience = models.IntegerField(default=0)
    gold = models.IntegerField(default=0)
    dead = models.BooleanField(default=False)
    retired = models.BooleanField(default=False)
    deleted = models.DateTimeField(null=True)  # only put out of sight

    class Meta:
        ordering = ["name", "id"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="one_character_a_key")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/characters/{self.pk}/"

    @property
    def stats(self) -> Stats:
        return msgspec.convert(self.record, Stats)


class SavedBuild(models.Model):
    """A Minimal Melee Combat fighter. A duel takes a copy."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="builds")
    name = models.CharField(max_length=60)
    build = models.CharField(max_length=60)  # as `referee odds` reads it

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "name"], name="one_build_a_name")
        ]

    def __str__(self) -> str:
        return self.name
