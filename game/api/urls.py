from dataclasses import replace

from django.urls import path, re_path

from game.api import bot_accounts, playing, views
from game.api.endpoint import endpoint
from game.leaderboards.urls import DAY

app_name = "api"
urlpatterns = [
    path("accounts/bot/", bot_accounts.bot_page, name="bot_account"),
    path("api/v1/me/", endpoint(views.me), name="me"),
    path("api/v1/leaderboards/", endpoint(views.ranked_table), name="ranked"),
    path("api/v1/leaderboards/seed/", endpoint(views.practice_table), name="practice"),
    path("api/v1/daily/", endpoint(views.daily_table), name="today"),
    re_path(rf"^api/v1/daily/{DAY}/$", endpoint(views.daily_table), name="day"),
    path("api/v1/players/<str:name>/", endpoint(views.player), name="player"),
    path("api/v1/players/<str:name>/games/", endpoint(views.player_games), name="player_games"),
    path("api/v1/games/", endpoint(playing.start_game), name="start_game"),
    path("api/v1/games/<slug:public_id>/", endpoint(views.game), name="game"),
    path("api/v1/races/", endpoint(views.races, playing.open_race), name="races"),
    path("api/v1/races/<slug:code>/", endpoint(views.race), name="race"),
    path("api/v1/races/<slug:code>/join/", endpoint(playing.join_race), name="join_race"),
    path("api/v1/matches/<slug:code>/", endpoint(views.match), name="match"),
    path("api/v1/arenas/<slug:code>/", endpoint(views.arena), name="arena"),
    path("api/v1/clubs/<slug:code>/", endpoint(views.club), name="club"),
    path("api/v1/openapi.json", endpoint(views.description), name="openapi"),
    re_path(r"^api/v1/(?:.*/)?$", endpoint(views.unknown, replace(views.unknown, method="POST"))),
]
