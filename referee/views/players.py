"""The player view: a read-only page that follows the fight."""

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from .. import history, ledger
from ..models import Fight
from ..rules import engine
from ..wording import players, terms
from ..wording.audience import Public
from ..wording.lines import Told
from . import chase, passage, strip
from .common import HtmxRequest, fight_must_exist

RECENT_ACTIONS, RECENT_LINES = 40, 10


@require_safe
@never_cache
@fight_must_exist
def page(request: HtmxRequest, pk: int) -> HttpResponse:
    """Asked with the version that it shows, it answers 204 until there is another."""
    shown = request.GET.get("version")
    if shown and shown == str(Fight.objects.values_list("version", flat=True).get(pk=pk)):
        return HttpResponse(status=204)
    with transaction.atomic():  # or the log might name a figure that the state lacks
        moment = ledger.from_head(pk)
        public, told = _with_enough_to_tell(moment)
    combat = engine.survey(public.state, moment.combat.rules)
    in_ranks = public.in_their_ranks(combat)
    context = {
        "pk": pk,
        "version": moment.fight.version,
        "state": public.state,
        "steps": terms.STEP_NAMES,
        "headline": players.headline(public, combat, moment.pause.ask if moment.pause else None),
        "strip": strip.draw(combat),
        "passage": passage.draw(in_ranks, public.up),
        "chase": chase.draw(in_ranks),
        "party": players.party(combat),
        "foes": players.foes(public, combat),
        "told": told,
    }
    return render(request, "players/board.html" if shown else "players/page.html", context)


def _with_enough_to_tell(moment: ledger.Moment) -> tuple[Public, list[Told]]:
    """Only the end of the log is read, unless secrets or a mob's moves have filled it."""
    most = RECENT_ACTIONS
    while True:
        recent = history.latest(moment.fight, most)
        public = history.public(moment.fight, moment.combat.state, recent)
        # One more than is shown, because the oldest may be a mob's move cut short.
        told = players.latest(public, RECENT_LINES + 1)
        if len(told) > RECENT_LINES or len(recent) < most:
            return public, told[:RECENT_LINES]
        most *= 4
