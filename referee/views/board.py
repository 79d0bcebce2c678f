"""Drawing the board: the whole page, or what a tab does not yet have."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.html import escape
from django.utils.safestring import mark_safe

from .. import ledger
from ..forms.answers import BUTTONS, AnswerForm
from ..forms.base import FightForm
from ..forms.figures import AddFiguresForm
from ..forms.registry import PANELS, TABS
from ..rules.actions import effects
from ..rules.core.combat import Combat
from ..rules.model import prompts
from ..rules.model.refusals import Refusal
from ..rules.model.state import State
from ..rules.ruleset import STEPS, Ruleset, Step
from ..wording import lines, terms
from . import chase, duel, fragments, numbers, passage, roster, strip
from .common import HtmxRequest, Notice

RECENT_LINES = 12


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
    """The board as the fight's rows have it."""
    return draw(request, ledger.from_rows(pk), notice, panel)


def draw(
    request: HtmxRequest,
    moment: ledger.Moment,
    notice: Notice | None = None,
    panel: Panel | None = None,
) -> HttpResponse:
    fight, prompt = moment.fight, moment.combat.state.prompt
    base = fight.get_absolute_url()
    # What was typed goes back into the form that it came from.
    typed = request.POST if notice and notice.keep_typed else QueryDict()
    do = typed.get("do", "")
    answer = AnswerForm(moment, "", typed if do in BUTTONS else None, ids="answer")
    context: dict[str, Any] = {
        "fight": fight,
        "version": str(fight.version),
        "base": base,
        "notice": notice,
        "has_builds": moment.combat.rules.system == "duel",
        "resend": _resend(typed) if notice and notice.allow else None,
        "panel": panel or _refused_panel(moment, typed),
        "card": answer.card,
        "order_of": f"f{prompt.figure}"
        if isinstance(prompt, prompts.Turn) and not fight.duel
        else "",
    }
    if isinstance(prompt, prompts.Muster):
        data = typed if do == "muster" else None
        context["muster"] = AddFiguresForm(moment, "", data, ids="muster")
    parts = _parts(moment, base, answer)
    parts["panel"] = (
        render_to_string("fight/panel.html", context, request) if context["panel"] else ""
    )
    rows = {} if fight.duel else roster.html(moment, base)
    context["seen"] = fragments.remember(parts, rows)
    status = notice.status if notice else 200
    if request.htmx:
        seen = request.POST.get("seen") or request.GET.get("seen", "")
        question = render_to_string("fight/question.html", context, request)
        return HttpResponse(question + fragments.changes(seen, parts, rows), status=status)
    context |= {
        "parts": parts,
        "rows": fragments.in_blocks(rows),
        "quick_line": typed.get("q", ""),
        "armors": [terms.thing(each) for each in moment.combat.rules.armor.values()],
        "conditions": _conditions(moment.combat.rules),
    }
    return render(
        request, "duel/page.html" if fight.duel else "fight/page.html", context, status=status
    )


def _conditions(rules: Ruleset) -> list[str]:
    """Those to offer where one is typed."""
    known = [each.name for each in rules.spellbook.conditions.values()]
    return known or [*effects.OUT_CONDITIONS[:-1], "prone"]


def _refused_panel(moment: ledger.Moment, typed: QueryDict) -> Panel | None:
    name = typed.get("do", "")
    try:
        return (
            Panel(name, PANELS[name](moment, typed.get("who", ""), typed))
            if name in PANELS
            else None
        )
    except Refusal:
        return None


def _resend(typed: QueryDict) -> list[tuple[str, str]]:
    """The request that drew a warning, for "Allow anyway" to send again."""
    fresh = ("csrfmiddlewaretoken", "version", "seen", "allow")
    return [(name, each) for name in typed if name not in fresh for each in typed.getlist(name)]


def _parts(moment: ledger.Moment, base: str, answer: AnswerForm) -> dict[str, str]:
    """By the id of the element that holds each."""
    fight, state = moment.fight, moment.combat.state
    can_redo = moment.just_saved is None and ledger.can_redo(fight)
    history = {"can_undo": ledger.can_undo(fight), "can_redo": can_redo}
    parts: dict[str, str] = {
        "steps": fragments.render(
            "fight/steps.html", base=base, round=state.round, steps=_steps(state)
        ),
        "controls": _controls(base, answer),
        "undo_redo": fragments.render("fight/history.html", **history),
        "lines": fragments.join(
            fragments.render("fight/line.html", line=ln) for ln in _recent(moment)
        ),
    }
    if fight.duel:
        return parts | duel.parts(moment, base)
    parts["numbers"] = escape(numbers.sentence(moment))
    return parts | _drawings(moment.combat)


def _drawings(combat: Combat) -> dict[str, str]:
    """One that may come or go is an empty part meanwhile, which is sent only when it changes."""
    parts = {"passage": ""}
    if combat.state.distance is not None:
        drawn = strip.draw(combat)
        parts["strip"] = render_to_string("fight/strip.html", {"strip": drawn}) if drawn else ""
    if combat.state.passage or combat.state.flight:
        context = {"passage": passage.draw(combat), "chase": chase.draw(combat)}
        parts["passage"] = mark_safe(render_to_string("fight/passage.html", context).strip())
    return parts


def _controls(base: str, answer: AnswerForm) -> str:
    card = answer.card
    values = {
        "base": base,
        "dice": card.dice,
        "to_type": terms.capital(card.to_type),
        "default": card.default,
        "picks": card.picks,
        "choices": tuple(card.choices),
        "roll": answer.data.get("roll", "")[:20],
        "modifier": answer.data.get("modifier", "")[:80],
        "targets": None if card.targets is None else " ".join(map(str, card.targets)),
    }
    if details := answer.details():
        return render_to_string("fight/controls.html", {**values, "details": details})
    return fragments.render("fight/controls.html", **values)


def _steps(state: State) -> tuple[tuple[str, str, str, bool], ...]:
    """Each step's name, the marks of its main part and of its shots, and if it is at morale."""

    def mark(step: int, phase: str) -> str:
        if (step, phase) in state.skipped:
            return "skipped"
        return "now" if (step, phase) == (state.step, state.phase) and not state.ended else "plain"

    names = {**terms.STEP_NAMES, Step.MISCELLANEOUS: "Misc"}
    steps = [("Declare", mark(Step.DECLARATIONS, "declare"), "", False)]
    for step in STEPS:
        if step == Step.MISSILES:  # its shots are all that it has
            main, shots = mark(step, "volley"), ""
        else:
            main, shots = mark(step, "main"), mark(step, "volley")
        steps.append((f"{step} {names[step]}", main, shots, mark(step, "morale") == "now"))
    return tuple(steps)


def _recent(moment: ledger.Moment) -> list[lines.Told]:
    """The newest first."""
    happened = ledger.latest(moment.fight, RECENT_LINES)
    # Enough for the longest run of skipped steps, which is told as one line.
    told = lines.tell(terms.Names(moment.combat.state), happened[-3 * RECENT_LINES :])
    return told[: -RECENT_LINES - 1 : -1]
