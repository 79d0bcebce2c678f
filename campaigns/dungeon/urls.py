from django.urls import include, path

from . import views

_campaign = [
    path("marching/", views.marching_order, name="marching_order"),
    path("marching/move/", views.move, name="marching_move"),
    path("wandering/", views.wandering_tables, name="wandering_tables"),
    path("wandering/new/", views.wandering_table, name="new_wandering_table"),
    path("wandering/preview/", views.table_preview, name="wandering_preview"),
    path("wandering/<slug:key>/", views.wandering_table, name="wandering_table"),
    path("wandering/<slug:key>/delete/", views.put_table, {"away": True}, "delete_wandering"),
    path("wandering/<slug:key>/restore/", views.put_table, {"away": False}, "restore_wandering"),
]

urlpatterns = [path("campaigns/<int:pk>/", include(_campaign))]
