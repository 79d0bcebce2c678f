import django.db.models.deletion
from django.db import migrations, models
from django.db.migrations.state import StateApps

from campaigns.roster import armory
from referee.rules import ruleset


def reread_settled_fights(apps: StateApps, schema_editor: object) -> None:
    """The journal turns their shares into consequences as it reads them."""
    settled = apps.get_model("campaigns", "Chronicle").objects.exclude(aftermath={})
    fights = apps.get_model("referee", "Fight").objects.filter(pk__in=settled.values("pk"))
    fights.update(journaled=False)


def take_off_removed_weapons(apps: StateApps, schema_editor: object) -> None:
    """A figure could join the roster with a weapon that the campaign no longer had."""
    for campaign in apps.get_model("campaigns", "Campaign").objects.all():
        rules = ruleset.standard(changed=campaign.tables)
        for each in campaign.characters.all():
            record, notes = armory.disarmed(each.record, each.notes, rules)
            if record != each.record:
                each.record, each.notes = record, notes
                each.save()


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0003_journal"),
    ]

    operations = [
        migrations.CreateModel(
            name="Consequence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("source", models.CharField(max_length=40)),
                ("done", models.JSONField(default=dict)),
                ("borne", models.JSONField(default=dict)),
                ("mending", models.BooleanField(default=False)),
                ("details", models.JSONField(default=dict)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="consequences",
                        to="campaigns.character",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("source", "character"), name="one_consequence_each"
                    )
                ],
            },
        ),
        migrations.RunPython(reread_settled_fights, migrations.RunPython.noop),
        migrations.RunPython(take_off_removed_weapons, migrations.RunPython.noop),
    ]
