from django.urls import path

from game.statistics import views

app_name = "statistics"
urlpatterns = [
    path("players/<str:name>/", views.profile, name="profile"),
    path("players/<str:name>/games/", views.games, name="games"),
    path("stats/", views.profile, name="own_profile"),
    path("stats/games/", views.games, name="own_games"),
    path("stats/earned/", views.earned, name="earned"),
]
