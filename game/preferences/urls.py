from django.urls import path

from game.preferences import views

urlpatterns = [path("settings/", views.settings, name="settings")]
