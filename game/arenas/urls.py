from django.urls import include, path

from game.arenas import views
from game.arenas.previews import arena_preview
from game.previews.views import preview_path

app_name = "arenas"

_ARENA_ROUTES = [
    path("", views.show, name="arena"),
    path("join/", views.join, name="join"),
    path("tv/", views.screen, name="screen"),
    path("next/", views.latest, name="next"),
    path("arena.ics", views.calendar, name="calendar"),
    path("remind/", views.remind, name="remind"),
    path("report/", views.report, name="report"),
    path("qr.svg", views.qr_code, name="qr_code"),
]

urlpatterns = [
    path("arenas/", views.index, name="index"),
    preview_path("arenas/<str:code>/", arena_preview, "preview"),
    path("arenas/<str:code>/", include(_ARENA_ROUTES)),
]
