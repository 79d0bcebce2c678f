"""A delve and its log. Only `ledger.py` writes them."""

import msgspec
from django.db import models
from django.urls import reverse

from .rules.state import State


class Delve(models.Model):
    campaign = models.ForeignKey("campaigns.Campaign", models.PROTECT, related_name="delves")
    name = models.CharField(max_length=80)
    created = models.DateTimeField()
    updated = models.DateTimeField()

    head = models.ForeignKey("Entry", models.RESTRICT, null=True, related_name="+")
    version = models.PositiveIntegerField(default=0)  # rises on undo and redo too
    last_request = models.CharField(max_length=64, default="")  # a digest, to know a repeat

    # As the head's state has them, for lists.
    turn = models.PositiveBigIntegerField(default=0)
    ended = models.BooleanField(default=False)
    fight = models.ForeignKey("referee.Fight", models.SET_NULL, null=True, related_name="+")

    deleted = models.DateTimeField(null=True)  # only put out of sight

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("delve", args=[self.pk])

    @property
    def state(self) -> State:
        """A fresh copy."""
        assert self.head
        return msgspec.json.decode(self.head.state, type=State)

    @property
    def source(self) -> str:
        """What it is called among the sources of consequences."""
        return f"delve:{self.pk}"


class Entry(models.Model):
    """One action, with the whole state that it left. That is small, and does not grow by turns."""

    delve = models.ForeignKey(Delve, models.CASCADE, related_name="entries", db_index=False)
    parent = models.ForeignKey("self", models.CASCADE, null=True, related_name="children")
    live = models.BooleanField(default=True)  # False while undone
    state = models.TextField()
    lines = models.TextField()
    changes = models.TextField()  # to the roster: a `party.Change` by character
    pause = models.TextField(null=True)  # the action that is waiting for a typed roll

    class Meta:
        indexes = [models.Index(fields=["delve", "live", "id"], name="entries_of_delve")]


class DelveFight(models.Model):
    """A fight of a delve. The log knows it by its number, which an import leaves as it is."""

    delve = models.ForeignKey(Delve, models.CASCADE, related_name="fights", db_index=False)
    number = models.PositiveIntegerField()
    fight = models.ForeignKey("referee.Fight", models.CASCADE, related_name="+")
    # For one that was prepared beforehand: how many of its entries stood when the party came.
    prepared = models.PositiveIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["delve", "number"], name="one_fight_a_number")
        ]
