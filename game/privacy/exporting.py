"""What the site holds about a player, less what would give away a deal that is still secret."""

from collections.abc import Iterator
from typing import Any, cast

import msgspec
from allauth.account.models import EmailAddress
from django.db.models import Case, F, Q, When

from game.accounts.models import User
from game.accounts.personal_data import data_requested
from game.play import access, replays
from game.play.models import Game
from game.social.challenges import involving

_RESULT = ("won", "ranked", "assisted", "paused", "time_ms", "moves", "score", "runs", "voided")
_OF_RACE = {name: F(f"race__{name}") for name in ("code", "rated", "goal", "days", "round")}


def export(account: User) -> dict[str, Any]:
    sections: dict[str, Any] = {
        "account": {
            "name": None if account.is_guest else account.username,
            "nickname": account.nickname or None,
            "bot": account.is_bot,
            "muted": account.is_muted,
            "email": account.email,
            "joined_at": account.date_joined,
            "last_signed_in_at": account.last_login,
            "preferences": account.preferences,
        },
        "addresses": list(EmailAddress.objects.filter(user=account).values("email", "verified")),
        "tokens": list(account.tokens.values("name", "created_at", "last_used_at")),
        "games": list(_games(account)),
        "races": list(account.seats.values("place", "points", "nickname", **_OF_RACE)),
        "chat": list(account.remarks.values("text", "reaction", "said_at", room=F("race__code"))),
        "following": list(account.follows.values_list(_name_of("followed"), flat=True)),
        "blocked": list(account.blocks.values_list(_name_of("blocked"), flat=True)),
        "challenges": list(
            involving(account.pk).values(
                "sent_at", "answer", by=_name_of("challenger"), to=_name_of("challenged")
            )
        ),
    }
    for _, more in data_requested.send(sender=User, account=account):
        sections |= cast(dict[str, Any], more)
    return sections


def _name_of(player: str) -> Case:
    """Null for a banned player, whose name is hidden here as everywhere."""
    return Case(When(Q((f"{player}__is_active", True)), then=F(f"{player}__username")))


def _games(account: User) -> Iterator[dict[str, Any]]:
    for game in account.games.select_related("deal", "result").order_by("started_at").iterator():
        result = getattr(game, "result", None)
        yield {
            "id": game.public_id,
            "mode": game.mode,
            "suits": game.deal.suits,
            "fingerprint": game.deal.fingerprint,
            "started_at": game.started_at,
            "ended_at": game.ended_at,
            "outcome": game.outcome or None,
            "result": result and {field: getattr(result, field) for field in _RESULT},
            **(_record(game) if access.may_know_deal(game) else {}),
        }


def _record(game: Game) -> dict[str, Any]:
    """The keys that make it a game record."""
    record: dict[str, Any] = msgspec.to_builtins(replays.record(game))
    del record["player"]
    return record
