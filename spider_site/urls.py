from django.contrib import admin
from django.urls import include, path

from spider_site import catalogue, health

urlpatterns = [
    path("", include("game.accounts.urls")),
    path("admin/", admin.site.urls),
    path("healthz", health.healthz),
    path("i18n/<slug:language>.js", catalogue.catalogue, name="catalogue"),
]
