from django.urls import path

from game.notices import views

app_name = "notices"
urlpatterns = [
    path("notices/", views.index, name="index"),
    path("notices/<int:notice_pk>/", views.follow, name="follow"),
    path("notices/choices.json", views.current_choices, name="choices"),
    path("notices/push/", views.turn_on_push, name="push"),
    path("notices/push/off/", views.turn_off_push, name="push_off"),
    path("notices/mail/", views.turn_on_mail, name="mail"),
    path("notices/stop/<slug:token>/", views.stop, name="stop"),
]
