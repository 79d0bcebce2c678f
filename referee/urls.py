from django.urls import include, path

from .views import act, fight, log, panels, players

urlpatterns = [
    path("fights/<int:pk>/act/", act.act, name="act"),  # first, since every key press looks for it
    path("", include("campaigns.urls")),
    path("", include("campaigns.dungeon.urls")),
    path("", include("campaigns.delves.urls")),
    path("", include("campaigns.phones.urls")),
    path("fights/<int:pk>/", fight.page, name="fight"),
    path("fights/<int:pk>/fold/", fight.fold, name="fold"),
    path("fights/<int:pk>/panel/<slug:name>/", panels.panel, name="panel"),
    path("fights/<int:pk>/cost/", panels.cost, name="cost"),
    path("fights/<int:pk>/quick/", panels.quick, name="quick"),
    path("fights/<int:pk>/log/", log.page, name="log"),
    path("fights/<int:pk>/players/", players.page, name="players"),
]
