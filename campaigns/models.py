import msgspec
from django.db import models
from django.urls import reverse

from referee.rules.ruleset import HouseRules


class Campaign(models.Model):
    name = models.CharField(max_length=80)
    created = models.DateTimeField(auto_now_add=True)
    house_rules = models.JSONField(default=dict)  # copied into each new fight

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.pk])

    @property
    def house(self) -> HouseRules:
        return msgspec.convert(self.house_rules, HouseRules)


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
