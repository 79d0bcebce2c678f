from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from referee.rules.model.refusals import Refusal
from referee.rules.systems.duel import builds, odds


class Command(BaseCommand):
    help = "Print the first fighter's chance of winning a Minimal Melee Combat duel."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("first", help=f'a build in quotes, such as "{builds.USUAL}"')
        parser.add_argument("second")

    def handle(self, *args: Any, **options: Any) -> None:
        pair = []
        for which in ("first", "second"):
            try:
                pair.append(builds.parse(options[which]))
            except Refusal as refusal:
                raise CommandError(f"The {which} fighter: {refusal}") from None
        self.stdout.write(f"{pair[0]} beats {pair[1]} with probability {odds.of(*pair):.6f}")
