from django.urls import path, re_path

from . import views

urlpatterns = [
    path("fights/<int:pk>/spellbook/", views.of_fight, name="fight_spellbook"),
    path("campaigns/<int:pk>/spellbook/", views.of_campaign, name="spellbook"),
    path("campaigns/<int:pk>/spellbook/new/<slug:kind>/", views.add, name="add_spell"),
    re_path(
        r"^campaigns/(?P<pk>[0-9]+)/spellbook/(?P<shelf>spells|conditions)/(?P<key>[^/]+)/$",
        views.change,
        name="change_spell",
    ),
]
