from django.urls import path

from game.analysis.models import Job
from game.analysis.views import drills, games, jobs, positions, variations
from game.previews.views import preview_path

_ANALYSIS = {"kind": "analysis"}

app_name = "analysis"
urlpatterns = [
    path("games/<slug:public_id>/replay/", games.replay, name="replay"),
    path("games/<slug:public_id>/analysis/", games.replay, _ANALYSIS, "game_analysis"),
    path("games/<slug:public_id>/coach/", games.study, {"kind": Job.Kind.COACH}, "coach"),
    path("games/<slug:public_id>/review/", games.study, {"kind": Job.Kind.REVIEW}, "review"),
    path("games/<slug:public_id>/solution/", games.study, {"kind": Job.Kind.SOLUTION}, "solution"),
    path("positions/", positions.set_up, name="set_up"),
    path("positions/draft.json", positions.draft, name="draft"),
    path("positions/<slug:text>/", positions.position_page, name="position"),
    path(
        "positions/<slug:text>/analysis/", positions.position_page, _ANALYSIS, "position_analysis"
    ),
    path("positions/<slug:text>/lines/", positions.lines, name="lines"),
    preview_path("positions/<slug:text>/", positions.position_preview, "preview"),
    path("variations/<slug:variation_id>/", variations.save, name="save_variation"),
    path("variations/<slug:variation_id>/report/", variations.report, name="report_variation"),
    path("drills/", drills.next_drill, name="drills"),
    path("drills/<int:drill_pk>/", drills.drill_page, name="drill"),
    path("races/<slug:code>/bots/", jobs.add_bot, name="add_bot"),
    path("races/<slug:code>/coach/", jobs.race_coaching, name="race_coaching"),
    path("jobs/<uuid:pk>/", jobs.job_report, name="job"),
]
