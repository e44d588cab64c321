from django.contrib import admin
from django.urls import include, path

from spider_site.health.mail import send_test_mail

handler400 = "spider_site.views.errors.bad_request"
handler429 = "game.accounts.throttles.too_many"  # for allauth
handler500 = "spider_site.views.errors.server_error"

urlpatterns = [
    path("", include("spider_site.views.pages")),
    path("", include("spider_site.views.offline")),
    path("", include("game.accounts.urls")),
    path("", include("game.preferences.urls")),
    path("", include("game.notices.urls")),
    path("", include("game.play.urls")),
    path("", include("game.races.urls")),
    path("", include("game.clubs.urls")),
    path("", include("game.arenas.urls")),
    path("", include("game.social.urls")),
    path("", include("game.privacy.urls")),
    path("", include("game.leaderboards.urls")),
    path("", include("game.holds.urls")),
    path("", include("game.moderation.urls")),
    path("", include("game.statistics.urls")),
    path("", include("game.analysis.urls")),
    path("", include("game.ladder.urls")),
    path("", include("game.puzzles.urls")),
    path("", include("game.hosting.urls")),
    path("", include("game.api.urls")),
    path("admin/test-mail/", admin.site.admin_view(send_test_mail), name="test_mail"),
    path("admin/", admin.site.urls),
]
