import pytest
from django.test import Client
from django.utils import timezone

from game.analysis.models import Job
from tools.harness.players import account, play, solo_game
from tools.harness.winning import ACTIONS

pytestmark = pytest.mark.django_db


def report(player, accuracy, moves=10, **costs):
    play(game := solo_game(player), [*ACTIONS[:moves], ["stop"]])
    figures = {"accuracy": accuracy, "costs": costs, "expires_at": timezone.now()}
    Job.objects.create(kind="coach", status="done", game=game, **figures)


def test_the_owner_sees_their_costliest_kinds_of_mistake_and_in_time_a_chart(client):
    client.force_login(player := account())
    assert "What costs you most" not in client.get("/stats/").text
    report(player, 60, column=0.3, suit=0.1, ready=0.9)
    report(player, 70, column=0.1, reach=0.002)
    report(player, 0, moves=2, deal=1)
    page = client.get("/stats/").context
    games, accuracy, mistakes = page["coached"]
    assert (games, accuracy, page["trends"]) == (2, 65, [])
    assert mistakes == [
        ("Giving up an empty column", 20, 100),
        ("Missing a build in one suit", 5, 25),
    ]

    for accuracy in (75, 80, 90):
        report(player, accuracy)
    [trend] = client.get("/stats/").context["trends"]
    assert (trend.title, trend.caption) == ("Accuracy", "From 60 to 90 in 5 coached games")
    assert "Accuracy" not in Client().get(player.get_absolute_url()).text
