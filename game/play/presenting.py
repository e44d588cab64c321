"""Turning a game into protocol messages, for its player and for those who may watch it."""

from datetime import datetime
from typing import Any, cast

from django.utils import timezone

from game.accounts.models import User
from game.engine.actions import DealRow, Move
from game.engine.views import FaceUpViews
from game.play.absence import time_gone
from game.play.cast import BOTS, CAST, FOR_LEVEL
from game.play.models import Game
from game.play.referee import status_at
from game.play.state import LogState, is_assisted, is_ranked
from game.protocol import PROTOCOL_VERSION
from game.protocol.common import Instant, PlayerInfo
from game.protocol.pages import BotInfo
from game.protocol.play import GameInfo, GameRules, GameSnapshot, GameState, Status


def instant(moment: datetime) -> Instant:
    return round(moment.timestamp() * 1000)


def player_info(player: User | None, bot: str = "", nickname: str = "") -> PlayerInfo:
    if bot:
        return PlayerInfo(BOTS[bot].level, "bot", BOTS[bot].name)
    if player is None:
        return PlayerInfo("", "deleted")
    if not player.is_active:
        return PlayerInfo("", "deleted", banned=True)
    if player.is_guest:
        return PlayerInfo(str(player.pk), "guest", nickname or None)
    return PlayerInfo(player.username, "account", bot=player.is_bot)


def cast_info() -> list[BotInfo]:
    return [
        BotInfo(bot.name, cast(Any, bot.level), str(bot.line), bot is FOR_LEVEL[bot.level])
        for bot in CAST
    ]


def last_action(state: LogState) -> Move | DealRow | None:
    return state.cards.done.action if state.cards.done else None


def game_info(game: Game) -> GameInfo:
    rules = game.rules
    return GameInfo(
        id=game.public_id,
        mode=cast(Any, game.mode),
        rules=GameRules(
            alone=rules.alone and not rules.on_trust,
            pauses=rules.pauses,
            in_race=rules.in_race,
            daily=rules.daily,
            strict=rules.strict,
        ),
        player=player_info(game.player, game.bot),
        suits=game.deal.suit_count,
        fingerprint=game.deal.fingerprint,
        fair_undo=game.fair_undo,
        hints=game.hints,
        starts_at=instant(game.started_at),
        grade=cast(Any, game.deal.grade or None),
        goal=game.goal,
    )


def game_state(
    game: Game, state: LogState, now: datetime, views: FaceUpViews | None = None
) -> GameState:
    """A caller that shows one game repeatedly can pass the same `views`, which saves time."""
    status, cards = status_at(game, state, now), state.cards
    playing = status is Status.PLAYING
    covered = not playing and status in (Status.WAITING, Status.PAUSED)
    # A race's seed, even a typed one, comes from the race once it has ended.
    deal = game.deal
    seed_known = state.seed_shown or not (game.rules.in_race or deal.secret)
    return GameState(
        seq=state.seq,
        status=status,
        board=None if covered else (views or FaceUpViews()).of(cards.board),
        last=None if covered else last_action(state),
        moves=cards.moves,
        score=cards.score,
        clock_ms=state.clock_ms(game.ms_since_start(game.ended_at or now)),
        can_undo=playing and cards.why_not_undo() is None,
        can_redo=playing and cards.undone is not None,
        ranked=is_ranked(game, state),
        clean=not is_assisted(game, state),
        seed=deal.seed if seed_known else None,
    )


def game_snapshot(game: Game, state: LogState, *, yours: bool) -> GameSnapshot:
    now = timezone.now()
    shown = game_state(game, state, now - time_gone(game, state, now))
    return GameSnapshot(PROTOCOL_VERSION, game_info(game), shown, yours)
