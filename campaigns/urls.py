from django.urls import include, path

from . import views
from .duels import views as duels

urlpatterns = [
    path("", views.home, name="home"),
    path("sample/", views.sample, name="sample"),
    path("campaigns/<int:pk>/", views.campaign, name="campaign"),
    path("campaigns/<int:pk>/rules/", views.house_rules, name="house_rules"),
    path("campaigns/<int:pk>/duels/", duels.duels, name="duels"),
    path("campaigns/<int:pk>/builder/", duels.builder, name="builder"),
    path("campaigns/<int:pk>/builder/total/", duels.total, name="build_total"),
    path("campaigns/<int:pk>/builder/best/", duels.best, name="best_builds"),
    path("fights/<int:pk>/rename/", views.rename_fight, name="rename_fight"),
    path("", include("campaigns.importers.urls")),
    path("", include("campaigns.tables.urls")),
    path("", include("campaigns.forecast.urls")),
    path("", include("campaigns.sheets.urls")),
]
