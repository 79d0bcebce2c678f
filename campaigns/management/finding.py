"""The campaign that a command's argument names."""

from django.core.management.base import CommandError

from ..models import Campaign

ARGUMENT_HELP = "its name, or the number in its page's address"


def find_campaign(asked: str) -> Campaign:
    everything = list(Campaign.objects.filter(deleted=None))
    found = [each for each in everything if each.name.casefold() == asked.strip().casefold()]
    found = found or [each for each in everything if str(each.pk) == asked]
    if len(found) != 1:
        listed = "; ".join(f"{each.pk} is {each.name}" for each in found or everything)
        trouble = "Several campaigns are" if found else "No campaign is"
        advice = f"Give a name or a number: {listed}." if listed else "There are none yet."
        raise CommandError(f"{trouble} called “{asked}”. {advice}")
    return found[0]
