from django.urls import path

from game.moderation import evidence, reports

app_name = "moderation"
urlpatterns = [
    path("games/<slug:public_id>/evidence/", evidence.evidence_page, name="evidence"),
    path("games/<slug:public_id>/report/", reports.report_game, name="report_game"),
    path("players/<str:name>/report/", reports.report_player, name="report_player"),
]
