"""Bot accounts have a table of their own beside each of the people's."""

import pytest

from tests.api.programs import bot_account
from tests.leaderboards.history import daily, finished, raced


@pytest.mark.parametrize(
    "address",
    [
        "/leaderboards/?by=time",
        "/leaderboards/?by=streak&period=today&games=clean",
        "/leaderboards/?by=rating&period=week",
        "/leaderboards/seed/?seed=soie",
        "/daily/?suits=1",
    ],
)
def test_people_and_bots_are_listed_apart(client, ada, bob, address):
    robot = bot_account()
    for player, rival in ((ada, bob), (robot, bot_account())):
        daily(player)
        finished(player)
        finished(player, seed="soie")
        raced(player, rival)
    people, bots = client.get(address).text, client.get(f"{address}&players=bots").text
    assert (ada.username in people, robot.username in people) == (True, False)
    assert (ada.username in bots, robot.username in bots) == (False, True)


def test_a_bots_profile_has_its_bests(client, db):
    robot = bot_account()
    game = finished(robot)
    record = client.get(robot.get_absolute_url()).context["records"][0]
    assert (record.bests["time"], record.streak) == (game, 1)
