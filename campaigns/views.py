"""The home page and a campaign's pages."""

from collections.abc import Callable, Mapping
from hashlib import sha256

from django.core.cache import cache
from django.db import transaction
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from referee import ledger
from referee.models import Fight

from . import fights, samples
from .forms import CampaignForm, FightNameForm, HouseRulesForm, NewFightForm, PlainForm
from .models import Campaign

MOST_PAUSED = 8

page = require_http_methods(["GET", "HEAD", "POST"])


@page
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    form = CampaignForm(request.POST or None)
    if form.is_valid():
        return _once(request, lambda: Campaign.objects.create(name=form.cleaned_data["name"]))
    context = {
        "campaigns": Campaign.objects.annotate(fight_count=Count("fights")).order_by("name"),
        "paused": _listed(Fight.objects.filter(ended=False)).select_related("campaign")[
            :MOST_PAUSED
        ],
    }
    return _render(request, "campaigns/home.html", form, context)


@require_POST
def sample(request: HttpRequest) -> HttpResponse:
    return _once(request, samples.sample)


@page
@never_cache
def campaign(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Campaign, pk=pk)
    form = NewFightForm(request.POST or None)
    if form.is_valid():
        name, state, sides = form.cleaned_data["name"], form.state(), form.sides()
        return _once(request, lambda: fights.start(found, name, state, sides))
    context = {"campaign": found, "fights": _listed(found.fights.all())}
    return _render(request, "campaigns/campaign.html", form, context)


@page
def house_rules(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Campaign, pk=pk)
    form = HouseRulesForm(found, request.POST or None)
    if form.is_valid():
        form.save()
        return redirect(found)
    return _render(request, "campaigns/house_rules.html", form, {"campaign": found})


@page
def rename_fight(request: HttpRequest, pk: int) -> HttpResponse:
    fight = get_object_or_404(Fight, pk=pk)
    form = FightNameForm(request.POST or None, initial={"name": fight.name})
    if form.is_valid():
        ledger.rename(pk, form.cleaned_data["name"])
        return redirect(fight.campaign)
    return _render(request, "campaigns/rename_fight.html", form, {"fight": fight})


@transaction.atomic
def _once(request: HttpRequest, create: Callable[[], Campaign | Fight]) -> HttpResponse:
    """A form sent twice leads both times to the one thing that it made.

    The CSRF token is masked afresh on each page, so only a true repeat has the same digest.
    """
    digest = sha256(repr((request.path, sorted(request.POST.lists()))).encode()).hexdigest()
    return redirect(str(cache.get_or_set(digest, lambda: create().get_absolute_url(), 60)))


def _listed(found: QuerySet[Fight]) -> QuerySet[Fight]:
    return found.defer("ruleset", "progress").order_by("-updated")


def _render(
    request: HttpRequest, template: str, form: PlainForm, context: Mapping[str, object]
) -> HttpResponse:
    return render(request, template, {"form": form, **context}, status=422 if form.errors else 200)
