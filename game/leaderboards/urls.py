from django.urls import path, re_path

from game.leaderboards.previews import daily_preview
from game.leaderboards.views import daily, tables
from game.previews.views import preview_path

DAY = r"(?P<day>[0-9]{4}-[0-9]{2}-[0-9]{2})"

app_name = "leaderboards"
urlpatterns = [
    path("leaderboards/", tables.ranked, name="ranked"),
    path("leaderboards/seed/", tables.practice, name="practice"),
    path("daily/", daily.daily, name="today"),
    path("daily/play/", daily.play, name="play_daily"),
    re_path(rf"^daily/{DAY}/$", daily.daily, name="day"),
    re_path(rf"^daily/{DAY}/practise/$", daily.practise, name="practise_daily"),
    preview_path("daily/<slug:day>/", daily_preview, name="daily_preview"),
]
