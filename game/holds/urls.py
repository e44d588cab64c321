from django.urls import path

from game.holds import views

app_name = "holds"
urlpatterns = [path("held/", views.own_holds, name="own")]
