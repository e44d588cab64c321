from django.urls import path

from game.previews.views import preview_path
from game.races import previews
from game.races.views import browsing, finished, queue, room, screen

app_name = "races"

# What people type into a television, whose keyboard may capitalise.
_SCREEN_GUESSES = (
    *("TV/", "Tv/", "races/tv/", "races/TV/", "races//tv/", "matches/tv/"),
    *("tv/<str:code>/", "TV/<str:code>/", "races/<str:code>/TV/", "matches/<str:code>/tv/"),
)

urlpatterns = [
    path("tv/", screen.find, name="find_screen"),
    *(path(guess, screen.find) for guess in _SCREEN_GUESSES),
    path("races/", browsing.index, name="index"),
    path("races/quick/", queue.quick, name="quick"),
    path("races/<str:code>/", room.show, name="room"),
    path("races/<str:code>/qr.svg", room.qr_code, name="qr_code"),
    path("races/<str:code>/tv/", screen.show, name="screen"),
    path("races/<str:code>/join/", room.join, name="join"),
    path("races/<str:code>/leave/", room.leave, name="leave"),
    path("races/<str:code>/talk/", room.talk_as_guest, name="talk"),
    path("races/<str:code>/instead/", queue.stop_waiting, name="instead"),
    path("races/<str:code>/rematch/", finished.rematch, name="rematch"),
    path("races/<str:code>/replay/", finished.replay, name="replay"),
    path("matches/<str:code>/", room.present_round, name="match"),
    path("matches/<str:code>/join/", room.join_match, name="join_match"),
    path("games/<slug:public_id>/race/", finished.ghost, name="ghost"),
    path("watch/", browsing.watch, name="watch"),
    path("watch/bot-game.json", browsing.bot_game, name="bot_game"),
    preview_path("races/<str:code>/", previews.room_preview, name="preview"),
    preview_path("races/<str:code>/replay/", previews.replay_preview, name="replay_preview"),
    preview_path("games/<slug:public_id>/race/", previews.ghost_preview, name="ghost_preview"),
]
