from django.urls import path

from game.statistics import views

app_name = "statistics"
urlpatterns = [
    path("stats/", views.statistics, name="statistics"),
    path("stats/games/", views.games, name="games"),
    path("stats/earned/", views.earned, name="earned"),
]
