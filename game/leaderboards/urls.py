from django.urls import path

from game.leaderboards.views import tables

app_name = "leaderboards"
urlpatterns = [
    path("leaderboards/", tables.ranked, name="ranked"),
    path("leaderboards/seed/", tables.practice, name="practice"),
]
