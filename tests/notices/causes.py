"""What players do that causes notices."""

from game.social import challenges
from tests.races.staging import STOP
from tools.harness.players import play, start_run


def challenge(challenger, challenged, **terms):
    return challenges.send(challenger.pk, challenged.pk, **{"suits": 1, "rated": False} | terms)


def run(race, player, actions=(["deal"], STOP)):
    play(start_run(race, player), actions)
