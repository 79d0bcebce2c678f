from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from campaigns.transfer import checks, reading
from referee.rules.model.refusals import Refusal


class Command(BaseCommand):
    help = "Add the campaign in a file from export_campaign, and print the path of its page."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            checks.check_size(file.stat().st_size)
            campaign = reading.read(file.read_bytes())
        except OSError as error:
            raise CommandError(f"{file} cannot be read: {error.strerror}.") from None
        except Refusal as refusal:
            raise CommandError(f"{refusal} Nothing was changed.") from None
        fights = campaign.fights.filter(deleted=None).count()
        self.stdout.write(f"Imported {campaign.name}, with {fights} fight{'s' * (fights != 1)}:")
        self.stdout.write(campaign.get_absolute_url())
