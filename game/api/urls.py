from django.urls import path, re_path

from game.api import views
from game.leaderboards.urls import DAY

app_name = "api"
urlpatterns = [
    path("api/v1/leaderboards/", views.ranked_table, name="ranked"),
    path("api/v1/leaderboards/seed/", views.practice_table, name="practice"),
    path("api/v1/daily/", views.daily_table, name="today"),
    re_path(rf"^api/v1/daily/{DAY}/$", views.daily_table, name="day"),
    path("api/v1/players/<str:name>/", views.player, name="player"),
    path("api/v1/players/<str:name>/games/", views.player_games, name="player_games"),
    path("api/v1/games/<slug:public_id>/", views.game, name="game"),
    path("api/v1/races/<slug:code>/", views.race, name="race"),
    path("api/v1/matches/<slug:code>/", views.match, name="match"),
    path("api/v1/clubs/<slug:code>/", views.club, name="club"),
    path("api/v1/openapi.json", views.description, name="openapi"),
    re_path(r"^api/v1/(?:.*/)?$", views.unknown),
]
