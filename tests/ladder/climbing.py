"""Ladder races, won and lost by real moves."""

import msgspec

from game.ladder import book, racing
from game.play.cast import CAST
from game.races.lifecycle import COUNTDOWN
from tools.harness.players import game_in, let_time_pass, play


def bots_own_moves(race):
    """Played at once, they get as far as the bot does, and sooner."""
    level = race.seats.get(ghost__isnull=False).ghost.cast_bot.level
    run = book.shipped(race.deal.suits)[race.deal.seed].runs[level]
    actions = msgspec.to_builtins([action for plan in run.plans() for action in plan.actions()])
    return actions if run.won else [*actions, ["stop"]]


def finish(race, player, *, win):
    let_time_pass(race, COUNTDOWN)
    play(game_in(race, player), bots_own_moves(race) if win else [["stop"]])
    race.refresh_from_db()
    return race


def beat(player, bot=CAST[0]):
    return finish(racing.race_against(player, bot), player, win=True)


def lose_to(player, bot=CAST[0]):
    return finish(racing.race_against(player, bot), player, win=False)
