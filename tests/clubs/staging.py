"""Clubs brought to the point that a test is about."""

from game.clubs import deals, membership
from game.races import lifecycle
from tools.harness import winning
from tools.harness.players import game_in, play

STOP = ["stop"]


def member(club, player):
    return club.members.get(player=player)


def remove(club, player):
    membership.leave(member(club, player), barred=True)


def run(club, clock, player, actions):
    """On a deal that `winning.ACTIONS` begins well."""
    race = deals.get_or_open(club).race
    winning.rig(race.deal)
    deals.start_attempt(club, player.pk)
    clock.advance(seconds=lifecycle.COUNTDOWN.seconds)
    play(game_in(race, player), actions)
    return race


def play_a_day(club, clock, *players):
    """They get equally far, each more slowly than the last. Then the deal closes."""
    for wait, player in enumerate(players):
        run(club, clock, player, [])
        clock.advance(seconds=wait)
        race = deals.current(club).race
        play(game_in(race, player), [*winning.ACTIONS[:2], STOP])
    clock.advance(days=1)
    lifecycle.sweep()
    return race


def api(client, club, **headers):
    club.refresh_from_db()  # for its present link
    return client.get(f"/api/v1/clubs/{club.code}/", headers=headers).json()


def season(client, club):
    """As (place, name, points), from the API."""
    return [
        (row["place"], row["player"].get("nickname", row["player"]["name"]), row["points"])
        for row in api(client, club)["season"]
    ]
