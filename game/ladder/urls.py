from django.urls import path

from game.ladder import views

app_name = "ladder"

urlpatterns = [
    path("ladder/", views.ladder, name="ladder"),
    path("ladder/<slug:bot>/race/", views.race, name="race"),
]
