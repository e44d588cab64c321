from django.urls import path

from game.previews.views import preview_path
from game.puzzles import views
from game.puzzles.previews import puzzle_preview

app_name = "puzzles"

urlpatterns = [
    path("puzzles/", views.next_puzzle, name="next"),
    path("puzzles/daily/", views.daily, name="daily"),
    path("puzzles/<slug:key>/", views.puzzle_page, name="puzzle"),
    path("puzzles/<slug:key>/moves/", views.moves, name="moves"),
    path("puzzles/<slug:key>/solution/", views.solution, name="solution"),
    preview_path("puzzles/<slug:key>/", puzzle_preview, "preview"),
]
