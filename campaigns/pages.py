"""What the pages of a campaign share."""

from collections.abc import Callable, Mapping
from hashlib import sha256

from django.core.cache import cache
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from referee.models import Fight

from .forms import PlainForm
from .models import Campaign

page = require_http_methods(["GET", "HEAD", "POST"])


@transaction.atomic
def once(request: HttpRequest, create: Callable[[], Campaign | Fight]) -> HttpResponse:
    """A form sent twice leads both times to the one thing that it made.

    The CSRF token is masked afresh on each page, so only a true repeat has the same digest.
    """
    digest = sha256(repr((request.path, sorted(request.POST.lists()))).encode()).hexdigest()
    return redirect(str(cache.get_or_set(digest, lambda: create().get_absolute_url(), 60)))


def show(
    request: HttpRequest, template: str, form: PlainForm, context: Mapping[str, object]
) -> HttpResponse:
    return render(request, template, {"form": form, **context}, status=422 if form.errors else 200)
