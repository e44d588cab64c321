from django.urls import path

from game.accounts.socket_revocation import renews_session
from game.hosting import views

app_name = "hosting"
urlpatterns = [
    path("setup/<slug:token>/", renews_session(views.set_up), name="set_up"),
    path("invitation/<slug:token>/", views.invitation, name="invitation"),
    path("about/", views.about, name="about"),
    path("privacy/", views.privacy, name="privacy"),
    path("pages/<slug:page_slug>/", views.host_page, name="page"),
]
