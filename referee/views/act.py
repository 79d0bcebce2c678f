"""Every action of a fight: form, command, ledger, board."""

from dataclasses import replace
from hashlib import sha256

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from .. import ledger
from ..forms.base import FightForm
from ..forms.registry import FORMS
from ..rules.model.records import Ended
from ..rules.model.refusals import Prohibited, Refusal
from . import board
from .common import HtmxRequest, Notice, fight_must_exist, warning

STALE = (
    "The fight has moved on since this page was drawn, perhaps in another tab. "
    "Nothing was changed. This is how it stands now."
)
REPEATED = "That was already saved, so it has not been done twice."

_NOT_PART_OF_THE_ACTION = ("csrfmiddlewaretoken", "seen")


@require_POST
@fight_must_exist
def act(request: HtmxRequest, pk: int) -> HttpResponse:
    try:
        notice = _perform(request, pk)
        if isinstance(notice, str):
            return HttpResponseClientRedirect(notice) if request.htmx else redirect(notice)
    except ledger.Stale as stale:
        notice = Notice(REPEATED if stale.repeated else STALE, 409, keep_typed=not stale.repeated)
    except Refusal as refusal:
        notice = Notice(str(refusal))
    if notice is None and not request.htmx:
        return redirect("fight", pk)
    return board.respond(request, pk, notice)


def _perform(request: HtmxRequest, pk: int) -> Notice | str | None:
    """Why nothing was done; or the path of the page that comes next, if it is another."""
    data = request.POST
    do, typed_version = data.get("do", ""), data.get("version", "")
    version = int(typed_version) if typed_version.isdecimal() and len(typed_version) < 20 else -1
    sent = sorted(pair for pair in data.lists() if pair[0] not in _NOT_PART_OF_THE_ACTION)
    digest = sha256(repr(sent).encode()).hexdigest()
    if do in ("undo", "redo"):
        (ledger.undo if do == "undo" else ledger.redo)(pk, version, digest)
        return None
    moment = ledger.from_head(pk)
    ledger.check_version(moment.fight, version, digest)
    if do not in FORMS:
        raise Refusal("The request does not say what to do.")
    form = FORMS[do](moment, data.get("who", ""), data)
    if not form.is_valid():
        return Notice(_errors(form))
    allowed = tuple(data.get("allow", "").split())
    try:
        lines = ledger.act(pk, version, replace(form.action(), allowed=allowed), digest)
    except Prohibited as prohibited:
        return warning(prohibited, moment.combat.state, allowed)
    ended = any(isinstance(line.record, Ended) for line in lines)
    if ended and any(each.character for each in moment.combat.state.figures.values()):
        return reverse("aftermath", args=[pk])
    return None


def _errors(form: FightForm) -> str:
    return " ".join(str(error) for errors in form.errors.values() for error in errors)
