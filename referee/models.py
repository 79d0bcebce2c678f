"""The live fight as rows, and its log. Only the ledger writes them.

Columns carry the names of the fields in `rules.model.state`. Sides and figures are referred to by
their key within the fight, so that a log never depends on a database id.
"""

from functools import lru_cache

from django.db import models
from django.db.models import Q
from django.urls import reverse


class Fight(models.Model):
    campaign = models.ForeignKey("campaigns.Campaign", models.PROTECT, related_name="fights")
    name = models.CharField(max_length=80)
    created = models.DateTimeField(auto_now_add=True)
    updated = models.DateTimeField(auto_now=True)
    ruleset = models.TextField()

    head = models.ForeignKey("Entry", models.RESTRICT, null=True, related_name="+")
    version = models.PositiveIntegerField(default=0)  # rises on undo and redo too
    last_request = models.CharField(max_length=64, default="")  # a digest, to know a repeat
    open_groups = models.JSONField(default=list)  # how the page is folded; not part of the state

    round = models.PositiveIntegerField(default=0)
    step = models.PositiveSmallIntegerField(default=0)
    phase = models.CharField(max_length=20, default="muster")
    ended = models.BooleanField(default=False)
    duel = models.BooleanField(default=False)
    band = models.CharField(max_length=10, default="medium")
    distance = models.PositiveIntegerField(null=True)
    progress = models.JSONField(default=dict)  # the prompt, the queue and the like

    deleted = models.DateTimeField(null=True)  # only put out of sight
    journaled = models.BooleanField(default=False)  # False until the journal has read the change

    class Meta:
        indexes = [
            models.Index(fields=["campaign"], condition=Q(journaled=False), name="fights_to_read")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return _address(self.pk)


@lru_cache(maxsize=100)  # every key press asks for it
def _address(fight: int) -> str:
    return reverse("fight", args=[fight])


class Entry(models.Model):
    """One action, with the state that it left. `entries.py` packs and opens that."""

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="entries", db_index=False)
    parent = models.ForeignKey("self", models.CASCADE, null=True, related_name="children")
    live = models.BooleanField(default=True)  # False while undone
    created = models.DateTimeField(auto_now_add=True)
    format = models.PositiveSmallIntegerField()
    command = models.TextField()
    dice = models.TextField()
    lines = models.TextField()
    pause = models.TextField(null=True)  # the action that is waiting for a typed roll
    state = models.BinaryField()
    # Whether `state` is only what changed. Null in format 1, so that an upgrade copies no entry.
    partial = models.BooleanField(null=True)

    class Meta:
        indexes = [models.Index(fields=["fight", "id"], name="entries_of_fight")]


class Keyed(models.Model):
    fight = models.ForeignKey(Fight, models.CASCADE, db_index=False)
    key = models.PositiveIntegerField()
    more = models.JSONField(default=dict)  # the fields that have no column, so that they need none

    class Meta:
        abstract = True
        default_related_name = "%(model_name)ss"
        ordering = ["key"]
        constraints = [models.UniqueConstraint(fields=["fight", "key"], name="one_%(class)s_a_key")]


class Side(Keyed):
    name = models.CharField(max_length=60)
    party = models.BooleanField()
    app_rolls = models.BooleanField()
    picks = models.CharField(max_length=10)
    initiative = models.PositiveSmallIntegerField()
    initiative_roll = models.PositiveSmallIntegerField(null=True)
    surprised = models.BooleanField()
    morale_tested = models.JSONField()


class Combatant(Keyed):
    name = models.CharField(max_length=60)
    number = models.PositiveIntegerField(null=True)
    side = models.PositiveIntegerField()
    group = models.PositiveIntegerField()
    hp = models.IntegerField()
    max_hp = models.IntegerField()
    hit_dice = models.CharField(max_length=100, null=True)
    armor_class = models.IntegerField(null=True)
    weapon = models.CharField(max_length=40, null=True)
    missile = models.CharField(max_length=40, null=True)
    attacks = models.IntegerField(null=True)
    damage = models.CharField(max_length=100, null=True)
    missile_damage = models.CharField(max_length=100, null=True)
    melee_modifier = models.IntegerField(null=True)
    missile_modifier = models.IntegerField(null=True)
    move = models.IntegerField(null=True)
    morale = models.IntegerField(null=True)
    ammunition = models.IntegerField(null=True)
    leader = models.BooleanField()
    build = models.CharField(max_length=60, null=True)
    armor_lost = models.PositiveSmallIntegerField()
    arm_lost = models.BooleanField()
    character_class = models.CharField(max_length=30, null=True)
    level = models.IntegerField(null=True)
    hd = models.CharField(max_length=20, null=True)
    thac0 = models.IntegerField(null=True)
    alias = models.CharField(max_length=60, null=True)
    spells = models.TextField(null=True)
    horse = models.CharField(max_length=20, null=True)
    barded = models.BooleanField(default=False)
    horse_hp = models.IntegerField(null=True)
    dismounted = models.BooleanField(default=False)
    fantasy = models.CharField(max_length=40, null=True)
    engine = models.CharField(max_length=40, null=True)
    crew = models.IntegerField(null=True)
    troops = models.CharField(max_length=40, null=True)
    horse_wounds = models.PositiveIntegerField(default=0)
    fired_in = models.PositiveIntegerField(null=True)
    losses_tested = models.BooleanField(default=False)
    character = models.CharField(max_length=32, null=True)
    joined_hp = models.IntegerField(null=True)
    joined_ammunition = models.IntegerField(null=True)
    place = models.IntegerField(null=True)
    status = models.CharField(max_length=20, null=True)
    conditions = models.JSONField()
    forfeits = models.JSONField()
    tally = models.JSONField()


class Declaration(Keyed):
    """The order of the combatant with the same key."""

    shoot = models.PositiveIntegerField(null=True)
    band = models.CharField(max_length=10, null=True)
    inches = models.PositiveIntegerField(null=True)
    cover = models.PositiveSmallIntegerField()
    first_move = models.BooleanField()
    second_move = models.BooleanField()
    close = models.PositiveIntegerField(null=True)
    heading = models.CharField(max_length=10, null=True)
    charge = models.BooleanField()
    approach = models.CharField(max_length=20, null=True)
    strike = models.PositiveIntegerField(null=True)
    parry = models.BooleanField()
    spell = models.CharField(max_length=60, null=True)
    misc = models.CharField(max_length=60, null=True)
    spread = models.BooleanField()
    aim_for = models.CharField(max_length=10, null=True)
    saddle = models.CharField(max_length=10, null=True)
    stated = models.BooleanField()


class Engagement(Keyed):
    attacker = models.PositiveIntegerField()
    defender = models.PositiveIntegerField()
    rounds = models.PositiveIntegerField()
    holder = models.PositiveIntegerField(null=True)
    charge = models.BooleanField()
    approach = models.CharField(max_length=20, null=True)
    higher = models.PositiveIntegerField(null=True)
    fantasy = models.BooleanField(default=False)
