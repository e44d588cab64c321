from django.urls import path

from game.analysis import views
from game.analysis.models import Job

app_name = "analysis"
urlpatterns = [
    path("games/<slug:public_id>/coach/", views.study, {"kind": Job.Kind.COACH}, "coach"),
    path("games/<slug:public_id>/review/", views.study, {"kind": Job.Kind.REVIEW}, "review"),
    path("games/<slug:public_id>/solution/", views.study, {"kind": Job.Kind.SOLUTION}, "solution"),
    path("races/<slug:code>/bots/", views.add_bot, name="add_bot"),
    path("races/<slug:code>/coach/", views.race_coaching, name="race_coaching"),
    path("jobs/<uuid:pk>/", views.job_report, name="job"),
]
