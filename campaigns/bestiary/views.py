from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from .. import bestiary
from ..models import Campaign


@require_safe
@never_cache
def entries(request: HttpRequest, pk: int) -> HttpResponse:
    campaign, words = get_object_or_404(Campaign, pk=pk), request.GET.get("q", "")[:100]
    found = bestiary.matching(bestiary.of(campaign), words)
    context = {"campaign": campaign, "entries": found, "q": words}
    return render(request, "roster/bestiary.html", context)
