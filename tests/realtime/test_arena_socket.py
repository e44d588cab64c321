"""An arena over its socket, as docs/developers/public/protocol.md describes it."""

from datetime import timedelta

import msgspec
from django.utils import timezone

from game.accounts import tokens
from game.arenas import duels, entering
from game.arenas.models import Arena, Entrant
from game.clubs import membership
from game.engine.actions import Action
from game.events.planning import Plan
from game.play.models import Deal, Game
from game.play.state import LogEntry
from game.protocol.play import Stop
from game.races import lifecycle
from game.races.models import Race
from tests.arenas.staging import RUN, STOP
from tests.realtime.test_race_socket import faces_in
from tools.harness import winning
from tools.harness.arenas import arena_of, duel
from tools.harness.players import account, game_in, let_time_pass, play
from tools.harness.processes import wait_until


def enter(site, arena, player=None, below="", **options):
    return site.socket(f"/ws/arenas/{arena.code}/{below}", player, **options)


def present(arena):
    there = arena.entrants.filter(present_until__gt=timezone.now())
    return set(there.values_list("player", flat=True))


def test_the_socket_is_enough_to_be_paired_and_it_ends_on_a_podium(site):
    ann, bob = account("ann"), account("bob")
    arena = arena_of(ann, ann, plan=Plan("Soon", timezone.now() + timedelta(seconds=2)))
    first, second = enter(site, arena, ann), enter(site, arena, bob)
    assert second.expect("you")["standing"] is None
    second.send("join")
    yours = [one.expect("you", lambda you: you["race"]) for one in (first, second)]
    assert yours[0]["race"] == yours[1]["race"]
    race = Race.objects.get(code=yours[0]["race"])
    assert race.created_at >= arena.starts_at
    winning.rig(race.deal)
    let_time_pass(race, lifecycle.COUNTDOWN)
    site.game_socket(Game.objects.get(public_id=yours[1]["game"]), bob).play(RUN)
    you = second.expect("you", lambda you: you["race"] is None)
    assert (you["game"], you["last"], you["standing"]["points"]) == (None, "small_win", 1)
    assert second.refusal("close") == "host_only"
    first.send("close")
    ended = second.expect("arena", lambda arena: arena["phase"] == "finished")
    assert [one["player"]["name"] for one in ended["podium"]] == [bob.username]
    assert [(one["place"], one["points"]) for one in ended["standings"]] == [(1, 1), (2, 0)]


def test_a_hidden_page_a_big_screen_and_a_persons_token_are_not_there(site):
    ann, bob, cy = players = [account() for _ in range(3)]
    arena = arena_of(ann, *players)
    for watching in (
        enter(site, arena, bob, "tv/"),
        enter(site, arena, token=tokens.issue(cy, "reader")),
    ):
        watching.expect("you")
    page = enter(site, arena, ann)
    page.expect("you")
    assert present(arena) == {ann.pk}
    page.send("away")
    wait_until(lambda: not present(arena), "the page to be away")
    page.send("away", away=False)
    wait_until(lambda: present(arena), "the page to be back")
    page.close()
    wait_until(lambda: not present(arena), "the page to have gone")


def test_a_lone_player_gets_the_bot(site):
    ann = account()
    arena = arena_of(ann, ann)
    page = enter(site, arena, ann)
    page.expect("you")
    long_ago = timezone.now() - timedelta(seconds=20)
    Arena.objects.filter(pk=arena.pk).update(starts_at=long_ago)
    arena.entrants.update(free_since=long_ago)
    race = Race.objects.get(code=page.expect("you", lambda you: you["race"])["race"])
    room = site.race_socket(race, ann).expect("room")
    assert [seat["player"]["kind"] for seat in room["seats"]] == ["account", "bot"]


def test_chat_reaches_all_but_a_blocker_and_the_standings_come_by_the_hundred(site):
    ann, bob = account(), account()
    arena = arena_of(ann, bob)
    Entrant.objects.bulk_create(Entrant(arena=arena) for _ in range(101))
    entering.set_paused(arena.pk, bob.pk, True)
    ann.blocks.create(blocked=bob)
    blocker, speaker, stranger = (enter(site, arena, one) for one in (ann, bob, None))
    assert len(stranger.expect("arena")["standings"]) == 100
    stranger.send("page", page=9)
    last = stranger.expect("arena", lambda arena: arena["page"] == 2)
    assert [one["place"] for one in last["standings"]] == [101, 102]
    assert stranger.refusal("say", text="Hello") == "forbidden"
    speaker.send("say", text="First")
    assert stranger.expect("chat")["lines"][0]["text"] == "First"
    blocker.send("say", text="Second")
    assert [line["text"] for line in blocker.expect("chat")["lines"]] == ["Second"]


def test_a_clubs_arena_closes_to_whoever_is_not_a_member(site):
    ann, bob = account(), account()
    club = membership.create_club(ann, name="Office")
    membership.join(club, bob)
    arena = arena_of(ann, bob, club=club)
    assert enter(site, arena, account()).expect("error")["code"] == "not_found"
    page = enter(site, arena, bob)
    page.expect("you")
    membership.leave(club.members.get(player=bob), barred=True)
    assert page.close_code() == 4404


def held_back(site, race, leader):
    """What a watcher is shown of the leader: the moves made, those on the board, and its faces."""
    watcher = site.race_socket(race)
    assert watcher.expect("room")["race"]["delayed"]
    watcher.send("watch", seats=[leader.pk])
    [board] = watcher.expect("tick", lambda tick: tick["boards"])["boards"]
    standings = [one for told in watcher.heard for one in told.get("standings", ())]
    made = max(one["moves"] for one in standings if one["seat"] == leader.pk)
    return made, board["moves"], len(faces_in(board["board"]))


def test_a_rivals_cards_are_held_back_and_nobody_can_type_them(site):
    ann, bob = account(), account()
    race = duel(arena_of(ann, ann, bob), ann, bob)
    play(game_in(race, bob), [*RUN[:20], STOP])
    assert held_back(site, race, race.seats.get(player=bob)) == (20, 0, 10)
    assert site.race_socket(race, bob).refusal("say", text="A king!") == "friendly_only"


def test_the_bots_cards_are_held_back_also_once_it_has_stopped(site):
    ann = account()
    arena = arena_of(ann, ann)
    arena.entrants.update(present_until=timezone.now() + timedelta(minutes=1))
    events = [*msgspec.convert(RUN[:20], list[Action]), Stop()]
    entries = [LogEntry("bot", event, 1) for event in events]
    deal = Deal(seed=winning.SEED, fingerprint=arena.code, suits=1)
    duels.start(arena.pk, [[arena.entrants.get().pk]], duels.BotGame(deal, entries))
    race = Race.objects.get(seats__player=ann)
    let_time_pass(race, lifecycle.COUNTDOWN + timedelta(seconds=1))
    assert held_back(site, race, race.seats.get(player=None)) == (20, 0, 10)
