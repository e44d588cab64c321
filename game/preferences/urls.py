from django.urls import path

from game.preferences import views

app_name = "preferences"
urlpatterns = [path("settings/", views.settings, name="settings")]
