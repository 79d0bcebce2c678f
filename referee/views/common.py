"""Small things that the fight's views share."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import ParamSpec

from django.http import Http404, HttpRequest, HttpResponse
from django_htmx.middleware import HtmxDetails

from ..models import Fight

Arguments = ParamSpec("Arguments")


class HtmxRequest(HttpRequest):
    htmx: HtmxDetails


@dataclass(frozen=True)
class Notice:
    """Why nothing was done."""

    text: str
    status: int = 422
    allow: str = ""  # the prohibitions that "Allow anyway" overrules
    keep_typed: bool = True


def fight_must_exist(view: Callable[Arguments, HttpResponse]) -> Callable[Arguments, HttpResponse]:
    @wraps(view)
    def guarded(*args: Arguments.args, **kwargs: Arguments.kwargs) -> HttpResponse:
        try:
            return view(*args, **kwargs)
        except Fight.DoesNotExist:
            raise Http404("There is no such fight.") from None

    return guarded
