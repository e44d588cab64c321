from django.urls import path

from game.social import relations, views

app_name = "social"
urlpatterns = [
    path("following/", views.following, name="following"),
    path("players/<str:name>/challenge/", views.challenge, name="challenge"),
    path("players/<str:name>/block/", views.block, name="block"),
    *(
        path(f"players/<str:name>/{verb}/", views.change_relation, {"change": change}, name=verb)
        for verb, change in [
            ("follow", relations.follow),
            ("unfollow", relations.unfollow),
            ("unblock", relations.unblock),
        ]
    ),
]
