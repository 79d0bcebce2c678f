"""The search and the filters that the bestiary's page and the picker share."""

from typing import NamedTuple

from django.core.paginator import Page, Paginator
from django.forms import BoundField

from referee.forms.fields import Pick, Text

from ..forms import PlainForm
from ..models import Character
from . import catalog, index, traits

ENTRIES_A_PAGE = 50
MAX_SEARCH = 100

_NUMBERS = [
    *((number, str(number)) for number in range(1, index.HIGHEST_FILTER)),
    (index.HIGHEST_FILTER, f"{index.HIGHEST_FILTER} or more"),
]
_ANY = ("", "Any")


class Results(NamedTuple):
    page: "Page[index.Listed]"
    entries: list[Character]  # those of the page


class SearchForm(PlainForm):
    q = Text("Search", MAX_SEARCH)
    level = Pick("Dungeon level", coerce=int, choices=[_ANY, *_NUMBERS])
    hit_dice = Pick("Hit dice", coerce=int, choices=[_ANY, (0, "Part of one"), *_NUMBERS])
    power = Pick(
        "Power", choices=[_ANY, *((key, name.capitalize()) for key, name in traits.POWERS.items())]
    )

    def filters(self) -> list[BoundField]:
        return [self["level"], self["hit_dice"], self["power"]]

    def results(self, campaign: int) -> Results:
        """A field that is in error narrows nothing, and the page says why."""
        self.is_valid()
        asked = self.cleaned_data
        search = catalog.Search(
            asked.get("q") or "", asked.get("level"), asked.get("hit_dice"), asked.get("power")
        )
        pages = Paginator(catalog.found(campaign, search), ENTRIES_A_PAGE)
        page = pages.get_page(self.data.get("page"))
        return Results(page, catalog.load(campaign, (each.key for each in page)))
