"""Drawing the board from the rows: the whole page, or what a tab does not yet have."""

import secrets
from dataclasses import dataclass
from typing import Any

from django.core.cache import cache
from django.http import HttpResponse, QueryDict
from django.shortcuts import render

from .. import ledger
from ..forms.answers import BUTTONS, AnswerForm
from ..forms.base import FightForm
from ..forms.figures import AddFiguresForm
from ..forms.registry import PANELS, TABS
from ..rules import effects, prompts
from ..rules.refusals import Refusal
from ..rules.state import State
from ..wording import lines, terms
from . import roster, strip
from .common import HtmxRequest, Notice

RECENT_LINES = 12
# Past this, one swap of the whole roster is quicker for the browser than a swap a row.
MOST_ROW_SWAPS = 60


@dataclass(frozen=True)
class Panel:
    name: str
    form: FightForm

    @property
    def tabs(self) -> dict[str, str]:
        tabs = TABS.get(self.form.who[:1], {})
        return tabs if self.name in tabs else {}


def respond(
    request: HtmxRequest, pk: int, notice: Notice | None = None, panel: Panel | None = None
) -> HttpResponse:
    moment = ledger.from_rows(pk)
    fight, state = moment.fight, moment.combat.state
    # What was typed goes back into the form that it came from.
    typed = request.POST if notice and notice.keep_typed else None
    do = typed.get("do", "") if typed else ""
    if typed and do in PANELS:
        try:
            panel = Panel(do, PANELS[do](moment, typed.get("who", ""), typed))
        except Refusal:
            panel = None
    answer = AnswerForm(moment, "", typed if do in BUTTONS else None, ids="answer")
    context: dict[str, Any] = {
        "fight": fight,
        "base": fight.get_absolute_url(),
        "partial": bool(request.htmx),
        "notice": notice,
        "do": do,
        "resend": _resend(typed) if typed and notice and notice.allow else None,
        "panel": panel,
        "answer": answer,
        "card": answer.card,
        "quick_line": typed.get("q", "") if typed else "",
        "steps": _steps(state),
        "recent": _recent(moment),
        "can_undo": ledger.can_undo(fight),
        "can_redo": ledger.can_redo(fight),
        "order_of": f"f{state.prompt.figure}" if isinstance(state.prompt, prompts.Turn) else "",
        "strip": strip.draw(moment.combat),
        **_roster(request, moment),
    }
    if isinstance(state.prompt, prompts.Muster):
        context["muster"] = AddFiguresForm(
            moment, "", typed if do == "muster" else None, ids="muster"
        )
    if not request.htmx:
        context["armors"] = [terms.thing(each) for each in moment.combat.rules.armor.values()]
        context["conditions"] = [*effects.OUT_CONDITIONS[:-1], "prone"]
    template = "fight/update.html" if request.htmx else "fight/page.html"
    return render(request, template, context, status=notice.status if notice else 200)


def _resend(typed: QueryDict) -> list[tuple[str, str]]:
    """The request that drew a warning, for "Allow anyway" to send again."""
    fresh = ("csrfmiddlewaretoken", "version", "seen", "allow")
    return [(name, each) for name in typed if name not in fresh for each in typed.getlist(name)]


def _roster(request: HtmxRequest, moment: ledger.Moment) -> dict[str, Any]:
    """The rows that differ from those last sent to this tab, or else all of them."""
    rows = roster.rows(moment.combat, set(moment.fight.open_groups))
    ids, marks, token = [row.id for row in rows], [hash(row) for row in rows], secrets.token_hex(8)
    seen = (request.POST.get("seen") or request.GET.get("seen", ""))[:16]
    old_ids, old_marks = cache.get(seen, ((), ())) if request.htmx and seen.isalnum() else ((), ())
    cache.set(token, (ids, marks))
    if ids == old_ids:
        changed = [row for row, new, old in zip(rows, marks, old_marks, strict=True) if new != old]
        if len(changed) <= MOST_ROW_SWAPS:
            return {"seen": token, "changed_rows": roster.html(moment.fight, changed, swap=True)}
    return {"seen": token, "all_rows": roster.html(moment.fight, rows, swap=False)}


def _steps(state: State) -> list[dict[str, Any]]:
    def mark(step: int, phase: str) -> str:
        if (step, phase) in state.skipped:
            return "skipped"
        here = (step, phase) == (state.step, state.phase) and not state.ended
        return "now" if here else ""

    steps = [{"name": "Declare", "main": mark(0, "declare")}]
    for step, name in terms.STEP_NAMES.items():
        steps.append(
            {
                "name": f"{step} {'Misc' if step == 6 else name}",
                "main": mark(step, "main" if step > 1 else "volley"),
                "shots": (mark(step, "volley") or "plain") if step > 1 else "",
            }
        )
    return steps


def _recent(moment: ledger.Moment) -> list[lines.Told]:
    """The newest first."""
    stored = list(ledger.log(moment.fight).reverse()[:RECENT_LINES])
    happened = [line for each in reversed(stored) for line in ledger.read(each)]
    # Enough for the longest run of skipped steps, which is told as one line.
    told = lines.tell(terms.Names(moment.combat.state), happened[-3 * RECENT_LINES :])
    return told[: -RECENT_LINES - 1 : -1]
