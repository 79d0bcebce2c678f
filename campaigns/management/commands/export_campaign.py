import sys
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from campaigns.models import Campaign
from campaigns.transfer import writing


class Command(BaseCommand):
    help = "Write a whole campaign, with its fights and their undo history, as one JSON file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("campaign", help="its name, or the number in its page's address")
        parser.add_argument("file", nargs="?", type=Path, help="a new file; default: the output")

    def handle(self, *args: Any, campaign: str, file: Path | None, **options: Any) -> None:
        found = _find(campaign)
        if file is None or str(file) == "-":
            writing.write(found, sys.stdout.buffer)
            return
        try:
            with file.open("xb") as opened:
                writing.write(found, opened)
        except FileExistsError:
            raise CommandError(f"{file} exists already. Give the export another name.") from None
        except OSError as error:
            raise CommandError(f"{file} cannot be written: {error.strerror}.") from None
        self.stdout.write(f"Exported {found.name} to {file}.")


def _find(asked: str) -> Campaign:
    everything = list(Campaign.objects.filter(deleted=None))
    found = [each for each in everything if each.name.casefold() == asked.strip().casefold()]
    found = found or [each for each in everything if str(each.pk) == asked]
    if len(found) != 1:
        listed = "; ".join(f"{each.pk} is {each.name}" for each in found or everything)
        trouble = "Several campaigns are" if found else "No campaign is"
        advice = f"Give a name or a number: {listed}." if listed else "There are none yet."
        raise CommandError(f"{trouble} called “{asked}”. {advice}")
    return found[0]
