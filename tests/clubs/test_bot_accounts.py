"""A bot account joins a person's club only if its owner allows it."""

from game.clubs import deals, live_matches, membership
from tests.api.programs import bot_account
from tests.races.staging import refused, seated
from tools.harness.players import account


def test_a_bot_joins_and_plays_once_the_owner_allows_it(client, db):
    owner, robot = account(), bot_account()
    club = membership.create_club(owner, name="Arachnids")
    with refused("no_bots"):
        membership.join(club, robot)

    client.force_login(owner)
    form = {"name": club.name, "suits": 1, "every": "day", "zone": "UTC", "allow_bots": "on"}
    assert client.post(f"{club.path}settings/", form).url == club.path
    membership.join(club, robot)
    assert seated(deals.start_attempt(club, robot.pk)) == [robot]
    live_matches.start_now(club.members.get(player=owner), "sprint")
    match = live_matches.enter(club.matches.get(), club.members.get(player=robot))
    assert seated(match) == [owner, robot]


def test_a_bots_own_club_takes_bots(db):
    club = membership.create_club(bot_account(), name="Crawlers")
    membership.join(club, bot_account())
    assert club.members.count() == 2
