from django.urls import include, path

from game.clubs.previews import invitation_preview
from game.clubs.views import club, matches, members, owner, webhook
from game.previews.views import preview_path

app_name = "clubs"

_CLUB_ROUTES = [
    path("", club.show, name="club"),
    path("join/", members.join, name="join"),
    path("run/", club.run, name="run"),
    path("season/", club.season, name="season"),
    path("report/", club.report, name="report"),
    path("leave/", members.leave, name="leave"),
    path("members/", members.index, name="members"),
    path("members/<int:member_pk>/", members.show, name="member"),
    path("members/<int:member_pk>/report/", members.report, name="report_member"),
    path("members/<int:member_pk>/reset/", owner.reset_nickname, name="reset_nickname"),
    path("members/<int:member_pk>/remove/", owner.remove, name="remove"),
    path("members/<int:member_pk>/hand-over/", owner.hand_over, name="hand_over"),
    path("matches/", matches.plan, name="plan"),
    path("matches/<int:match_pk>/join/", matches.enter, name="enter"),
    path("matches/<int:match_pk>/cancel/", matches.cancel, name="cancel"),
    path("matches/<int:match_pk>/match.ics", matches.calendar, name="calendar"),
    path("matches/<int:match_pk>/remind/", matches.remind, name="remind"),
    path("pin/", owner.pin, name="pin"),
    path("settings/", owner.settings, name="settings"),
    path("webhook/", webhook.webhook, name="webhook"),
    path("link/", owner.replace_link, name="replace_link"),
    path("delete/", owner.delete, name="delete"),
]

urlpatterns = [
    path("clubs/", club.index, name="index"),
    preview_path("clubs/<str:code>/", invitation_preview, "preview"),
    path("clubs/<str:code>/", include(_CLUB_ROUTES)),
]
