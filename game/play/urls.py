from django.urls import path

from game.play.previews import game_preview
from game.play.views import downloads, importing, start, table
from game.previews.views import preview_path

app_name = "play"
urlpatterns = [
    path("play/", table.play, name="play"),
    path("play/new/", start.new_game, name="new"),
    path("games/import/", importing.import_game, name="import"),
    path("games/<slug:public_id>/", table.game_page, name="game"),
    path("games/<slug:public_id>/result/", table.result, name="result"),
    path("games/<slug:public_id>/restart/", start.restart, name="restart"),
    path("games/<slug:public_id>/play-on/", start.play_on, name="play_on"),
    path("games/<slug:public_id>/remove/", importing.remove_game, name="remove"),
    path("games/<slug:public_id>/replay.json", downloads.replay_json, name="replay_json"),
    path("games/<slug:public_id>/record.json", downloads.record_json, name="record"),
    preview_path("games/<slug:public_id>/", game_preview, name="preview"),
]
