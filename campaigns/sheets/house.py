"""A ruleset's house rules, in the words of the form that sets them."""

from typing import NamedTuple

from msgspec.structs import asdict

from referee.rules.ruleset import SCHEDULES, Ruleset
from referee.wording import terms

from ..forms import HouseRulesForm


class Rate(NamedTuple):
    key: str
    name: str
    steps: str


def rates(rules: Ruleset) -> list[Rate]:
    return [
        Rate(key, _label(key), ", ".join(map(str, steps)))
        for key, steps in rules.house.schedules.items()
    ]


def switches(rules: Ruleset) -> dict[str, bool]:
    house = asdict(rules.house)
    return {_label(name): on for name, on in house.items() if isinstance(on, bool)}


def changed(rules: Ruleset) -> list[str]:
    """The switches that are on, and the schedules that are not the printed ones."""
    schedules = rules.house.schedules
    return [label for label, on in switches(rules).items() if on] + [
        f"{rate.name}: shots in step{'s' * (',' in rate.steps)} {rate.steps}"
        for rate in rates(rules)
        if schedules[rate.key] != SCHEDULES.get(rate.key)
    ]


def _label(name: str) -> str:
    field = HouseRulesForm.base_fields.get(name)
    return str(field.label) if field else terms.capital(terms.thing(name))
