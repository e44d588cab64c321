from django.urls import path

from game.privacy import views

app_name = "privacy"
urlpatterns = [
    path("accounts/export/", views.export, name="export"),
    path("accounts/delete/", views.delete, name="delete"),
]
