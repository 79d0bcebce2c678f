from django.urls import include, path

from .. import bin
from . import acting, journal, players, views
from .models import Delve

_delve = [
    path("", views.delve, name="delve"),
    path("act/", acting.act, name="delve_act"),
    path("panel/<slug:name>/", views.panel, name="delve_panel"),
    path("quick/", views.quick, name="delve_quick"),
    path("journal/", journal.page, name="delve_journal"),
    path("delete/", bin.delete, {"model": Delve}, "delete_delve"),
    path("restore/", bin.restore, {"model": Delve}, "restore_delve"),
]

urlpatterns = [
    path("delves/<int:pk>/", include(_delve)),
    path("sample/delve/", views.start_sample, name="sample_delve"),
    path("campaigns/<int:pk>/delves/", views.delves, name="delves"),
    path("campaigns/<int:pk>/journal/delves/", journal.delves, name="delve_journals"),
    path("campaigns/<int:pk>/players/", players.of_campaign, name="campaign_players_view"),
    path("fights/<int:pk>/players/", players.of_fight),
]
