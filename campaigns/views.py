"""The home page and a campaign's pages."""

from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from referee import ledger
from referee.models import Fight

from . import fights, samples
from .forms import CampaignForm, FightNameForm, HouseRulesForm, NewFightForm
from .models import Campaign
from .pages import once, page, show

MOST_PAUSED = 8


@page
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    form = CampaignForm(request.POST or None)
    if form.is_valid():
        return once(request, lambda: Campaign.objects.create(name=form.cleaned_data["name"]))
    context = {
        "campaigns": Campaign.objects.annotate(fight_count=Count("fights")).order_by("name"),
        "paused": _listed(Fight.objects.filter(ended=False)).select_related("campaign")[
            :MOST_PAUSED
        ],
    }
    return show(request, "campaigns/home.html", form, context)


@require_POST
def sample(request: HttpRequest) -> HttpResponse:
    return once(request, samples.sample)


@page
@never_cache
def campaign(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Campaign, pk=pk)
    form = NewFightForm(request.POST or None)
    if form.is_valid():
        name, state, sides = form.cleaned_data["name"], form.state(), form.sides()
        system = form.cleaned_data["system"] or "man_to_man"
        return once(request, lambda: fights.start(found, name, state, sides, system))
    context = {"campaign": found, "fights": _listed(found.fights.all())}
    return show(request, "campaigns/campaign.html", form, context)


@page
def house_rules(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Campaign, pk=pk)
    form = HouseRulesForm(found, request.POST or None)
    if form.is_valid():
        form.save()
        return redirect(found)
    return show(request, "campaigns/house_rules.html", form, {"campaign": found})


@page
def rename_fight(request: HttpRequest, pk: int) -> HttpResponse:
    fight = get_object_or_404(Fight, pk=pk)
    form = FightNameForm(request.POST or None, initial={"name": fight.name})
    if form.is_valid():
        ledger.rename(pk, form.cleaned_data["name"])
        return redirect(fight.campaign)
    return show(request, "campaigns/rename_fight.html", form, {"fight": fight})


def _listed(found: QuerySet[Fight]) -> QuerySet[Fight]:
    return found.defer("ruleset", "progress").order_by("-updated")
