"""Every route of the URL configuration, as real addresses on a small populated site.

    sample = Sample()  # in whatever database Django is using
    for address in addresses(sample):
        client.get(address.path)  # as nobody, or as one of `sample.visitors`

A new route is covered by itself. A new parameter needs a line in `Sample.values`.
"""

import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from itertools import product
from typing import Any
from urllib.parse import quote

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.contrib import admin
from django.contrib.admindocs.views import extract_views_from_urlpatterns, simplify_regex
from django.contrib.auth.models import Group
from django.contrib.contenttypes.models import ContentType
from django.urls import get_resolver, resolve
from django.utils import timezone

from game.accounts import nicknames, tokens
from game.accounts.guests import create_guest
from game.accounts.models import User
from game.accounts.names import MAX_LENGTH
from game.analysis.models import NOTE_LENGTH, Drill, Evaluation, Job, Variation
from game.arenas import chat as arena_chat
from game.arenas.lifecycle import call_off
from game.clubs import deals, live_matches, membership
from game.clubs.models import NAME_LENGTH, PIN_LENGTH, Webhook
from game.dailies import attempts
from game.engine.deals import deal
from game.engine.visible import VisiblePosition
from game.events.models import TITLE_LENGTH, Event
from game.events.planning import Plan
from game.holds import checking
from game.holds.models import Screening
from game.mind.puzzles import book
from game.moderation.models import Report
from game.puzzles import choosing, judging
from game.races import chat, lifecycle, lobby
from game.site_settings.models import HostPage, SiteSettings
from game.social import relations
from tools.harness.arenas import arena_of, duel
from tools.harness.players import (
    account,
    game_in,
    let_time_pass,
    play,
    room,
    running_race,
    solo_game,
    start_run,
)
from tools.harness.winning import ACTIONS, to_runs

_PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")


@dataclass(frozen=True)
class Route:
    pattern: str  # such as "/games/<slug:public_id>/replay/"
    name: str  # such as "analysis:replay"; empty if it has none
    view: Callable[..., Any]

    @property
    def parameters(self) -> list[str]:
        return _PARAMETER.findall(self.pattern)

    def fill(self, values: dict[str, Any]) -> str:
        """The path, not yet escaped, with each parameter's value in its place."""
        return _PARAMETER.sub(lambda found: str(values[found[1]]), self.pattern)


@dataclass(frozen=True)
class Address:
    path: str
    route: Route
    values: dict[str, Any]


class Sample:
    """`player` has done everything, with and against `rival`. Both have the widest of names."""

    def __init__(self) -> None:
        self.player, self.rival = _widely_named("W"), _widely_named("Œ")
        self.guest, self.staff = create_guest(), account("staff")
        self.staff.is_staff = self.staff.is_superuser = True
        self.staff.save()
        self.visitors = {
            "nobody": None,
            "guest": self.guest,
            "account": self.player,
            "staff": self.staff,
        }
        relations.follow(self.player.pk, self.rival.pk)
        self._play_alone()
        self._race()
        self._join_a_club()
        self._hold_arenas()
        self._study()
        self._fill_the_rest()

    def _play_alone(self) -> None:
        play(solo_game(self.player, strict=True), [["deal"], ["stop"]])
        self.won_game = solo_game(self.player)
        play(self.won_game, ACTIONS)
        self.unfinished_game = solo_game(self.player)
        play(self.unfinished_game, ACTIONS[:3])
        play(solo_game(self.guest), ACTIONS[:3])
        self.daily_game = attempts.attempt_today(self.player, 1)
        play(self.daily_game, [["deal"], ["stop"]])

    def _race(self) -> None:
        self.finished_race = running_race(self.player, self.rival, rated=True)
        play(game_in(self.finished_race, self.player), ACTIONS)
        play(game_in(self.finished_race, self.rival), [*ACTIONS[:3], ["stop"]])
        self.running_race = running_race(self.player, self.rival, self.guest, public=True)
        play(game_in(self.running_race, self.player), ACTIONS[:3])
        self.lobby = room(self.player, self.rival, self.guest, public=True)
        chat.say(self.lobby.pk, self.rival.pk, "W" * 200)
        chat.report(self.lobby.pk, self.lobby.remarks.get().pk)
        lobby.join(self.lobby.pk, self.guest.pk, "W" * MAX_LENGTH)
        nicknames.report(self.guest.pk, "W" * MAX_LENGTH)

    def _join_a_club(self) -> None:
        self.club = membership.create_club(self.player, name="W" * NAME_LENGTH)
        membership.join(self.club, self.rival)
        membership.join(self.club, self.guest, "W" * MAX_LENGTH)
        race = deals.start_attempt(self.club, self.player.pk)
        let_time_pass(race, lifecycle.COUNTDOWN)
        play(game_in(race, self.player), [["deal"], ["stop"]])
        deals.close_all(self.club)
        plan = Plan("W" * TITLE_LENGTH, timezone.now() + timedelta(days=1), Event.Repeat.WEEKLY)
        # Its host is not allowed, so no worker calls it.
        unlisted = {"address": "http://unlisted.invalid/", "details": {"page": "/"}}
        Webhook.objects.create(club=self.club, transport="chat", language="en", **unlisted)
        self.club_match = live_matches.plan(
            self.club.members.get(player=self.player), "sprint", plan
        )
        membership.pin(self.club.members.get(player=self.player), "W" * PIN_LENGTH)

    def _hold_arenas(self) -> None:
        everyone = (self.player, self.rival, self.guest)
        tonight = Plan("W" * TITLE_LENGTH, timezone.now() + timedelta(hours=2), Event.Repeat.DAILY)
        finished = arena_of(self.rival, *everyone, plan=Plan("Œ" * TITLE_LENGTH), public=True)
        play(game_in(duel(finished, self.player, self.rival), self.player), to_runs(1))
        call_off(finished.pk)
        waiting = arena_of(self.player, *everyone, plan=tonight, public=True)
        arena_chat.say(waiting, self.rival.pk, text="W" * 200)
        arena_chat.report(waiting.pk, waiting.remarks.get().pk)
        self.arenas = [finished, waiting]

    def _study(self) -> None:
        self.position = str(VisiblePosition.of(deal("a position", 4)))
        now = timezone.now()
        Evaluation.objects.create(asker=self.player, position=self.position)
        self.drill = Drill.objects.create(
            player=self.player, game=self.won_game, step=0, position=self.position, due_at=now
        )
        self.variation = Variation.objects.create(
            public_id=secrets.token_hex(10),
            author=self.player,
            game=self.won_game,
            step=0,
            line=[["deal"]],
            note="W" * NOTE_LENGTH,
            reported_at=now,
        )

    def _fill_the_rest(self) -> None:
        puzzle = choosing.by_key(max(book.shipped(), key=lambda puzzle: puzzle.moves).key)
        assert puzzle
        self.puzzle = puzzle
        judging.give_up(self.player, self.puzzle)
        self.job = Job.objects.create(
            kind=Job.Kind.REVIEW,
            asker=self.player,
            game=self.won_game,
            expires_at=timezone.now() + timedelta(hours=1),
        )
        tokens.issue(self.player, "W" * 40)
        play(start_run(room(self.rival, self.player, days=7), self.rival), [["deal"], ["stop"]])
        self.destination = self.player.destinations.create(transport="mail", language="en")
        self.email = EmailAddress.objects.create(user=self.player, email=f"{'w' * 40}@example.org")
        held = Screening.objects.filter(pk=self.daily_game.pk)
        held.update(held_at=timezone.now(), reasons=["pace", "foreknowledge"], message="W" * 500)
        checking.set_held(held.get().result, True)
        Report.objects.create(
            reporter=self.guest, player=self.player, game=self.won_game, text="W" * 500
        )
        self.site = SiteSettings.stored()
        text = f"## {'M' * 200}\n\n| a | b |\n|-|-|\n| {'M' * 200} | c |"
        self.host_page, _ = HostPage.objects.get_or_create(slug="a", title_en="Code", text_en=text)
        Group.objects.create(name=f"moderators-{secrets.token_hex(3)}")

    def values(self, route: Route, parameter: str) -> list[Any]:
        """What may stand for a parameter. By the route's name first, then by its namespace."""
        if parameter in ("object_id", "id") and hasattr(route.view, "model_admin"):
            return [route.view.model_admin.model._default_manager.latest("pk").pk]
        today = timezone.now().date()
        racing = game_in(self.running_race, self.player)
        games = (self.won_game, self.unfinished_game, self.daily_game, racing)
        known: dict[object, list[Any]] = {
            "public_id": [game.public_id for game in games],
            "code": [race.code for race in (self.lobby, self.running_race, self.finished_race)],
            ("clubs", "code"): [self.club.code],
            ("api:club", "code"): [self.club.code],
            ("arenas", "code"): [arena.code for arena in self.arenas],
            ("api:arena", "code"): [arena.code for arena in self.arenas],
            "address_pk": [self.email.pk],
            "token_pk": [self.player.tokens.earliest("pk").pk],
            "passkey_pk": [1],  # its page first asks for the password
            "member_pk": [self.club.members.get(player=self.guest).pk],
            "match_pk": [self.club_match.pk],
            "name": [self.player.username, self.rival.username],
            "notice_pk": [self.player.notices.latest("pk").pk],
            ("notices:stop", "token"): [self.destination.token],
            "bot": ["pixel"],
            "text": [self.position],
            "drill_pk": [self.drill.pk],
            "variation_id": [self.variation.public_id],
            ("hosting", "token"): [self.site.invitation_token],
            "page_slug": [self.host_page.slug],
            ("puzzles", "key"): [self.puzzle.key],
            "day": [today, today - timedelta(days=1)],
            "language": [code for code, _ in settings.LANGUAGES],
            "uidb36": [user_pk_to_url_str(self.player)],
            ("account_reset_password_from_key", "key"): [
                default_token_generator.make_token(self.player)
            ],
            ("account_confirm_email", "key"): [EmailConfirmationHMAC(self.email).key],
            ("analysis:job", "pk"): [self.job.pk],
            ("admin:app_list", "app_label"): sorted(
                {model._meta.app_label for model in admin.site._registry}
            ),
            ("admin:auth_user_password_change", "id"): [self.rival.pk],
            ("admin:view_on_site", "content_type_id"): [ContentType.objects.get_for_model(User).pk],
            ("admin:view_on_site", "object_id"): [self.player.pk],
            "object_id": [self.player.pk],  # the admin's redirects, which look nothing up
            "url": ["nowhere/"],  # the admin's catch-all
        }
        keys = ((route.name, parameter), (route.name.partition(":")[0], parameter), parameter)
        found = next(filter(None, map(known.get, keys)), None)
        if not found:
            raise LookupError(f"Sample.values has nothing for <{parameter}> in {route.pattern}")
        return found


def routes() -> list[Route]:
    found: list[Any] = extract_views_from_urlpatterns(get_resolver().url_patterns)
    return [
        Route(simplify_regex(pattern), ":".join([*(spaces or ()), name]) if name else "", view)
        for view, pattern, spaces, name in found
    ]


def addresses(sample: Sample) -> list[Address]:
    """At least one for each route, in the configuration's order. Some take only a POST."""
    found: dict[str, Address] = {}
    for route in routes():
        choices = [sample.values(route, parameter) for parameter in route.parameters]
        for chosen in product(*choices):
            values = dict(zip(route.parameters, chosen, strict=True))
            path = route.fill(values)
            if resolve(path).func is not route.view:
                raise LookupError(f"{path} does not lead to the view of {route.pattern}")
            found.setdefault(path, Address(quote(path, safe="/:"), route, values))
    return list(found.values())


def _widely_named(letter: str) -> User:
    return account(letter * (MAX_LENGTH - len("-000000")))
