"""Back from paper: what was pencilled, as one command."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from urllib.parse import parse_qsl

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from referee import ledger
from referee.forms.fields import Number
from referee.rules.actions import ammunition
from referee.rules.core.combat import Combat
from referee.rules.model import commands, notation
from referee.rules.model.refusals import Prohibited, Refusal
from referee.rules.model.state import Figure, Status
from referee.views.common import Notice, warning
from referee.wording import terms

from ..pages import page
from . import finding, standing

MOST_ROUNDS = 9999
STATUSES: dict[str, Status | None] = {
    "in the fight": None,
    "down": None,
    "dead": "dead",
    "fled": "fled",
    "surrendered": "surrendered",
    "hidden": "hidden",
    "not arrived": "reserve",
}
FALLEN = ("down", "dead")
STALE = (
    "The fight has moved on since this page was drawn, perhaps in another tab. Nothing was saved. "
    "What you typed is still here, beside the figures as they stand now: check it and save again."
)

_ROUND = Number("Next round to play", 1, MOST_ROUNDS, required=True)
_HIT_POINTS = Number("Hit points", -notation.MAX_NUMBER, notation.MAX_NUMBER)
_AMMUNITION = Number("Ammunition", 0, notation.MAX_NUMBER)


@dataclass
class Row:
    """An empty box leaves the figure as it is, so only what changed has to be typed."""

    figure: Figure
    left: int | None  # its ammunition, if that is counted
    hp: str
    ammunition: str
    status: str
    errors: dict[str, str] = field(default_factory=dict)

    @property
    def fate(self) -> str:
        figure = self.figure
        out = (terms.condition(each) for each in figure.conditions if each.out)
        return terms.fate(figure) or next(out, "in the fight")

    @property
    def choices(self) -> list[str]:
        """Besides leaving it as it is. Only the fight screen can wake a sleeper."""
        same = (self.fate, "in the fight" if self.figure.hp and not self.figure.status else "")
        return [word for word in STATUSES if word not in same]

    def pencilled(self) -> commands.Pencilled | None:
        figure = self.figure
        hp, ammunition = self._number("hp", _HIT_POINTS), self._number("ammunition", _AMMUNITION)
        if self.status and self.status not in STATUSES:
            self.errors["status"] = f"{figure.label}: choose from the list."
        if hp and hp > 0 and self.status in FALLEN:
            self.errors["hp"] = f"{figure.label} cannot be {self.status} and have hit points left."
        if self.errors or (hp is None and ammunition is None and not self.status):
            return None
        hp = 0 if self.status in FALLEN else figure.hp if hp is None else max(hp, 0)
        status = STATUSES.get(
            self.status, None if hp and figure.status == "dead" else figure.status
        )
        if self.status == "in the fight" and not hp:
            self.errors["hp"] = f"{figure.label} needs hit points to be in the fight."
        return commands.Pencilled(hp, ammunition, status)

    def _number(self, name: str, reader: Number) -> int | None:
        try:
            return reader.to_python(getattr(self, name))
        except ValidationError as error:
            self.errors[name] = f"{self.figure.label}: {error.messages[0]}"
            return None


@page
@never_cache
def back(request: HttpRequest, pk: int) -> HttpResponse:
    moment = finding.fight(pk)
    combat, state = moment.combat, moment.combat.state
    # print.js packs the rows into one field, since Django takes too few for the largest fight.
    typed = request.POST.dict() | dict(parse_qsl(request.POST.get("packed", "")))
    rows, notice = _rows(combat, typed), None
    if request.method == "POST":
        notice = _save(moment, typed, rows)
        if notice is None:
            return redirect(moment.fight)
    by_side = defaultdict(list)
    for row in rows:
        by_side[combat.side(row.figure.side).name].append(row)
    context = {
        "fight": moment.fight,
        "when": standing.when(combat),
        "round": typed.get("round", state.round + 1),
        "sides": dict(by_side),
        "notice": notice,
        "builds": combat.rules.system == "duel",
    }
    return render(request, "print/paper.html", context, status=notice.status if notice else 200)


def _rows(combat: Combat, typed: Mapping[str, str]) -> list[Row]:
    """In the fight sheet's order."""
    return [
        Row(
            figure,
            ammunition.shots_left(combat, figure),
            typed.get(f"hp-{figure.key}", ""),
            typed.get(f"ammunition-{figure.key}", ""),
            typed.get(f"status-{figure.key}", ""),
        )
        for figure in sorted(combat.state.figures.values(), key=combat.precedence)
        if figure.status != "removed"
    ]


def _save(moment: ledger.Moment, typed: Mapping[str, str], rows: list[Row]) -> Notice | None:
    fight, allowed = moment.fight, tuple(typed.get("allow", "").split())
    digest = sha256(repr(sorted(typed.items())).encode()).hexdigest()
    version = fight.version if typed.get("version") == str(fight.version) else -1
    try:
        ledger.check_version(fight, version, digest)
        command = _command(typed, rows)
        ledger.act(fight.pk, version, ledger.Action(command, allowed=allowed), digest)
    except ledger.Stale as stale:
        return None if stale.repeated else Notice(STALE, 409)
    except Refusal as refusal:
        return Notice(str(refusal))
    except Prohibited as prohibited:
        return warning(prohibited, moment.combat.state, allowed)
    return None


def _command(typed: Mapping[str, str], rows: list[Row]) -> commands.BackFromPaper:
    figures = {row.figure.key: each for row in rows if (each := row.pencilled())}
    errors = [error for row in rows for error in row.errors.values()]
    try:
        round = _ROUND.clean(typed.get("round"))
    except ValidationError as error:
        errors[:0] = error.messages
    if errors:
        more = f" {len(errors) - 1:,} more to mend: see below." * (len(errors) > 1)
        raise Refusal(f"Nothing was saved. {errors[0]}{more}")
    return commands.BackFromPaper(round, figures)
