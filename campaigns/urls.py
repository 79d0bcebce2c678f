from django.urls import path

from . import views

urlpatterns = [
    path("", views.home, name="home"),
    path("sample/", views.sample, name="sample"),
    path("campaigns/<int:pk>/", views.campaign, name="campaign"),
    path("campaigns/<int:pk>/rules/", views.house_rules, name="house_rules"),
    path("fights/<int:pk>/rename/", views.rename_fight, name="rename_fight"),
]
