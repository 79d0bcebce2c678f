from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from campaigns import samples
from campaigns.samples.passage import passage
from referee.rules.edits.roster import MAX_FIGURES


class Command(BaseCommand):
    help = "Create the sample fight, and print the path of its page."

    def add_arguments(self, parser: CommandParser) -> None:
        instead = parser.add_mutually_exclusive_group()
        instead.add_argument(
            "--passage", action="store_true", help="create the fight in a passage instead"
        )
        instead.add_argument(
            "--figures", type=int, metavar="N", help="create the skirmish, with N figures, instead"
        )

    def handle(self, *args: Any, figures: int | None, **options: Any) -> None:
        if figures is not None and not 2 <= figures <= MAX_FIGURES:
            raise CommandError(f"A skirmish has from 2 to {MAX_FIGURES} figures, not {figures}.")
        if options.get("passage"):
            fight = passage()
        else:
            fight = samples.sample() if figures is None else samples.skirmish(figures)
        self.stdout.write(f"Created {fight.name}. Run `referee` and open it from the home page:")
        self.stdout.write(fight.get_absolute_url())
