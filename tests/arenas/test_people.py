"""Leaving, being removed, signing up, being deleted, and what moderators can do."""

from datetime import timedelta

import pytest

from game.accounts import nicknames
from game.accounts.guests import merge
from game.arenas import chat, entering
from game.arenas.models import Arena, ArenaRemark
from game.events.planning import Plan
from game.moderation.voids_and_bans import set_banned
from game.privacy.deletion import delete_account
from game.privacy.exporting import export
from game.protocol.errors import Refused
from game.social import relations
from tests.arenas.staging import RUN, STOP, answer, beat, rivals, step, sweep, table
from tools.harness.arenas import arena_of, duel
from tools.harness.players import game_in, play


def test_a_player_who_leaves_forfeits_their_duel_and_keeps_their_points(arena, clock, ann, bob, cy):
    beat(arena, bob, ann)
    race = duel(arena, ann, bob)
    for player in (bob, cy):
        entering.leave(arena.pk, player.pk)
    play(game_in(race, ann), [RUN[0], STOP])
    clock.advance(seconds=10)
    assert rivals(step(arena, ann, bob, cy)) == []
    assert table(arena) == [("bob", 2, 2), ("ann", 1, 2)]


def test_only_the_organiser_removes_a_player_who_then_cannot_come_back(arena, ann, bob, cy):
    beat(arena, cy, bob)
    chat.say(arena, bob.pk, text="Rude")
    race, entrant = duel(arena, ann, bob), arena.entrants.get(player=bob)
    with pytest.raises(Refused, match="only the organiser"):
        entering.remove(arena, cy.pk, entrant.pk)
    entering.remove(arena, ann.pk, entrant.pk)
    assert game_in(race, bob).outcome == "forfeited"
    assert table(arena) == [("cy", 2, 1), ("ann", 0, 0)]
    assert step(arena).facts.chat == []
    for again in (
        lambda: entering.join(arena.pk, bob.pk),
        lambda: chat.say(arena, bob.pk, text="!"),
    ):
        with pytest.raises(Refused):
            again()


def test_a_removed_players_reported_line_is_kept_for_moderators_alone(arena, ann, bob):
    chat.say(arena, bob.pk, text="Rude")
    line = arena.remarks.get().pk
    chat.report(arena.pk, line)
    entering.remove(arena, ann.pk, arena.entrants.get(player=bob).pk)
    facts = step(arena).facts
    assert (facts.chat, facts.state().removed_lines) == ([], [line])
    assert arena.remarks.get().text == "Rude"


def test_a_player_who_leaves_before_any_duel_takes_their_lines_along(arena, ann, bob, cy):
    beat(arena, ann, bob)
    for player in (bob, cy):
        chat.say(arena, player.pk, text="Bye")
        entering.leave(arena.pk, player.pk)
    assert [line.player for line in arena.remarks.all()] == [bob]


def test_a_duels_own_page_sends_its_players_to_the_arena_until_it_ends(arena, ann, bob, cy, client):
    def opens_for(player):
        client.force_login(player)
        return client.get(race.get_absolute_url(), follow=True).request["PATH_INFO"]

    race = duel(arena, ann, bob)
    assert (opens_for(ann), opens_for(cy)) == (arena.path, race.get_absolute_url())
    play(game_in(race, ann), RUN)
    assert opens_for(ann) == race.get_absolute_url()


def test_a_reported_line_outlasts_an_arena_that_everyone_has_left(clock, ann, bob):
    arena = arena_of(ann, bob)
    chat.say(arena, bob.pk, text="Rude")
    chat.report(arena.pk, arena.remarks.get().pk)
    entering.leave(arena.pk, bob.pk)
    clock.advance(minutes=30)
    sweep()
    assert (ArenaRemark.objects.count(), answer(arena)["finished"]) == (1, True)


def test_a_guest_who_signs_in_keeps_their_points(arena, ann, bob, guest):
    entering.join(arena.pk, guest.pk, "Gus")
    beat(arena, guest, ann)
    chat.say(arena, guest.pk, text="Hello")
    merge(guest, bob)
    assert table(arena) == [("bob", 2, 1), ("ann", 0, 1), ("cy", 0, 0)]
    exported = export(bob)
    assert [(one["name"], one["points"]) for one in exported["arenas"]] == [("Spinners", 2)]
    assert [one["text"] for one in exported["arena_chat"]] == ["Hello"]


def test_signing_in_neither_adds_two_scores_nor_lifts_a_removal(arena, ann, bob, guest):
    entering.join(arena.pk, guest.pk)
    beat(arena, guest, ann)
    beat(arena, bob, ann)
    entering.remove(arena, ann.pk, arena.entrants.get(player=guest).pk)
    merge(guest, bob)
    assert [name for name, *_ in table(arena)] == ["ann", "cy"]


@pytest.mark.parametrize("take_out", [delete_account, lambda player: set_banned(player, True)])
def test_a_deleted_or_banned_player_leaves_a_score_with_no_name_and_no_words(
    arena, clock, ann, guest, take_out
):
    entering.join(arena.pk, guest.pk, "Gus")
    beat(arena, guest, ann)
    race = duel(arena, guest, ann)
    chat.say(arena, guest.pk, text="Hello")
    planned = arena_of(guest, plan=Plan("Later", clock.moment + timedelta(days=1)))
    take_out(guest)
    play(game_in(race, ann), [STOP])
    leader = answer(arena)["standings"][0]
    assert (leader["player"]["kind"], leader["points"], leader["duels"]) == ("deleted", 2, 2)
    assert "Gus" not in repr(step(arena).facts.state())
    assert not ArenaRemark.objects.exists()
    assert answer(planned)["finished"]


def test_chat_is_for_players_at_a_persons_pace_and_a_block_hides_it(arena, ann, bob, guest):
    with pytest.raises(Refused, match="join the arena"):
        chat.say(arena, guest.pk, text="Hello")
    for _ in range(5):
        chat.say(arena, bob.pk, text="a\u202eb")
    with pytest.raises(Refused, match="wait a few seconds"):
        chat.say(arena, bob.pk, text="More")
    relations.block(ann.pk, bob.pk)
    facts = step(arena).facts
    assert (facts.chat[0].text, facts.you(ann.pk).blocked) == ("a b", [str(bob.pk)])


def test_a_moderator_deals_with_a_reported_name_nickname_and_line(
    arena, client, admin_client, guest
):
    def act(page, action, pk):
        assert "Rude" in admin_client.get(page).text
        admin_client.post(page, {"action": action, "_selected_action": pk})

    arena.event.title = "Rude name"
    arena.event.save()
    entering.join(arena.pk, guest.pk, "Rude")
    chat.say(arena, guest.pk, text="Rude line")
    line = arena.remarks.get().pk
    chat.report(arena.pk, line)
    entering.report_nickname(arena.pk, arena.entrants.get(player=guest).pk)
    client.post(f"{arena.path}report/")
    assert arena.code not in admin_client.get("/admin/arenas/arena/").text
    act("/admin/arenas/arenaremark/", "remove", line)
    act("/admin/arenas/arena/?event__reported_at__isempty=0", "erase_name", arena.pk)
    nicknames.erase(guest.nickname_reports.get().player)
    facts = step(arena).facts
    assert "Rude" not in repr((facts.state(), facts.chat))
    assert facts.state().removed_lines == [line]
    admin_client.post("/admin/arenas/arena/", {"action": "call_off", "_selected_action": arena.pk})
    assert Arena.objects.get().called_off
