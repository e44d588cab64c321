import json
import re

import msgspec
import pytest

from game.accounts.guests import create_guest, merge
from game.dailies import attempts
from game.engine.deals import deal
from game.holds import checking
from game.holds.models import Screening, without_keys
from game.leaderboards import upkeep
from game.leaderboards.models import RatingChange
from game.mind import bots
from game.mind.levels import LEVELS
from game.mind.solver import search
from game.moderation.voids_and_bans import set_voided
from game.play import dealing, starting
from game.play.models import Deal
from game.privacy.deletion import delete_account
from game.privacy.exporting import export
from game.screening.evidence import Evidence, ProgramMatch
from game.screening.foreknowledge import LuckyCard, Odds
from game.screening.pace import Sprint
from tests.holds.staging import PERSON_MS, SCRIPT_MS, held_games, listed, played, win
from tools.harness import winning
from tools.harness.players import game_in, play, running_race, solo_game
from tools.harness.winning import ACTIONS

HELD = re.compile(r"(?<![a-z0-9])held(?![a-z0-9])", re.IGNORECASE)  # not inside a random token


def ranked_game(player, seed):
    game = starting.start_ranked(player, 1, winnable=False)
    Deal.objects.filter(pk=game.deal_id).update(seed=seed)
    return player.games.get(pk=game.pk)


def solved(player, seed):
    line = msgspec.to_builtins(search.solve(deal(seed, 1), 60))
    return played(ranked_game(player, seed), line, PERSON_MS)


def test_a_scripts_win_never_shows_and_a_persons_does(ann, bob):
    win(ann, SCRIPT_MS)
    win(bob, PERSON_MS)
    for metric in ("time", "moves", "streak"):
        assert listed(f"by={metric}") == [bob.username]
    upkeep.rebuild()
    assert listed() == [bob.username]


def test_a_held_game_is_off_the_dailys_table_and_a_seeds(client, ann):
    attempt = attempts.attempt_today(ann, 1)
    winning.rig(attempt.deal)
    played(attempt, ACTIONS, SCRIPT_MS)
    played(starting.start_practice(ann, dealing.typed_deal(winning.SEED, 1)), ACTIONS, SCRIPT_MS)
    for table in ("daily/", f"leaderboards/seed/?seed={winning.SEED}"):
        assert client.get(f"/api/v1/{table}").json()["rows"] == []
    assert len(held_games(ann)) == 2


def test_a_held_loss_still_ends_a_streak(client, ann):
    win(ann, PERSON_MS)
    played(solo_game(ann), ACTIONS[:-1], SCRIPT_MS)
    record = client.get(f"/api/v1/players/{ann.username}/").json()["records"][0]
    assert (len(held_games(ann)), record["streak"], record["played"]) == (1, 0, 2)


def test_a_held_racer_is_not_rated_until_cleared(client, ann, bob):
    race = running_race(ann, bob, rated=True)
    play(game_in(race, bob), [*ACTIONS[:12], ["stop"]])
    play(game_in(race, ann), ACTIONS)
    upkeep.catch_up()
    assert not RatingChange.objects.exists()
    assert client.get(f"/api/v1/players/{ann.username}/").json()["records"][0]["races_won"] == 0
    set_voided(game_in(race, ann).result, False)
    upkeep.catch_up()
    assert RatingChange.objects.get(racer=ann.pk).gain > 0


def test_only_its_player_is_told_and_their_statistics_keep_it(client, client_of, ann, bob):
    game = win(ann, SCRIPT_MS).game
    own, other = client_of(ann), client_of(bob)
    for page in ("result/", "replay/"):
        assert "faster than" in own.get(game.get_absolute_url() + page).text
    assert "/held/" in own.get("/").text
    assert own.get("/stats/").context["records"][0].won == 1
    public = [f"{game.get_absolute_url()}{page}" for page in ("result/", "replay/", "record.json")]
    for address in (*public, ann.get_absolute_url(), "/"):
        for stranger in (client, other):
            assert not HELD.search(stranger.get(address).text), address


def test_an_honest_player_sees_nothing_of_it(client_of, ann):
    game = win(ann, PERSON_MS).game
    for address in (f"{game.get_absolute_url()}result/", "/", "/stats/"):
        assert not HELD.search(client_of(ann).get(address).text)


def test_a_player_who_uses_the_solver_is_held_with_their_earlier_games_and_no_worker(ann):
    first = solved(ann, "cheat 0")
    assert listed() == [ann.username]  # one game is too little evidence
    for number in range(1, 12):
        solved(ann, f"cheat {number}")
        upkeep.catch_up()
        if held_games(ann):
            break
    screening = Screening.objects.get(pk=first.pk)
    assert (screening.reasons, first.pk in screening.stretch) == (["foreknowledge"], True)

    for result in [game.result for game in ann.games.all()]:
        set_voided(result, False)
    solved(ann, "after the review")
    assert (listed(), held_games(ann)) == ([ann.username], set())


def test_games_of_separate_guests_are_judged_together_once_they_follow_a_sign_in(ann):
    for number in range(10):
        solved(guest := create_guest(), f"cheat {number}")
        upkeep.catch_up()
        assert held_games(guest) == set()
        merge(guest, ann)
        upkeep.catch_up()
    assert len(held_games(ann)) >= 8


def test_a_bot_account_may_play_at_any_pace(ann):
    ann.is_bot = True
    ann.save()
    win(ann, SCRIPT_MS)
    checking.catch_up()
    assert (held_games(ann), Screening.objects.get().awaits_worker) == (set(), False)


def test_knowing_a_practice_deal_is_no_fault(ann):
    for number in range(8):
        line = msgspec.to_builtins(search.solve(deal(f"cheat {number}", 1), 60))
        game = starting.start_practice(ann, dealing.typed_deal(f"cheat {number}", 1))
        played(game, line, PERSON_MS)
    upkeep.catch_up()
    assert [screening.found.odds for screening in Screening.objects.all()] == [None] * 8
    assert held_games(ann) == set()


def test_cards_that_come_after_asking_for_the_seed_give_no_odds(ann):
    result = played(solo_game(ann), [["reveal"], *ACTIONS], PERSON_MS)
    checking.catch_up()
    assert Screening.objects.get(pk=result.pk).found.odds.power == pytest.approx(0)


def test_a_result_from_before_screening_stands(ann):
    win(ann, SCRIPT_MS)
    Screening.objects.all().delete()
    win(ann, PERSON_MS)
    assert (listed(), held_games(ann)) == ([ann.username], set())


def test_the_worker_holds_a_copy_of_one_of_our_bots(ann, bob):
    plans = bots.play(deal("copy", 1), LEVELS["hard"]).plans
    line = [action for plan in plans for action in plan.actions()]
    copied = played(ranked_game(ann, "copy"), msgspec.to_builtins(line), PERSON_MS)
    win(bob, PERSON_MS)
    assert (copied.won, len(listed())) == (True, 2)
    checking.look_for_programs()
    assert listed() == [bob.username]
    assert Screening.objects.get(pk=copied.pk).found.program.name == "hard"
    assert not Screening.objects.filter(awaits_worker=True).exists()


def test_a_fault_in_the_checks_loses_no_result(ann, monkeypatch):
    monkeypatch.setattr(checking, "evidence_of", lambda game, **_: 1 / 0)
    win(ann, PERSON_MS)
    assert listed() == [ann.username]


def test_a_hold_is_exported_without_its_evidence_and_erased_with_its_player(client_of, ann):
    win(ann, SCRIPT_MS)
    client_of(ann).post("/held/", {"message": "I am quick"})
    [hold] = export(ann)["holds"]
    assert (hold["held"], hold["reasons"], hold["message"]) == (True, ["pace"], "I am quick")
    assert "luckiest" not in json.dumps(export(ann), default=str)
    delete_account(ann)
    assert not Screening.objects.exists()


@pytest.mark.parametrize("stored", [without_keys, msgspec.to_builtins])
def test_evidence_is_read_back_in_either_stored_form(stored):
    odds = Odds(1.5, 0.25, -2.0, (LuckyCard(3, "9S", 1.9), LuckyCard(8, "KH", 2.0)))
    bare = Evidence(deal="abc", clean=True)
    parts = {"sprint": Sprint(1, 2, 3, 4, 5), "odds": odds, "program": ProgramMatch("hard", 9, 4)}
    for evidence in (bare, msgspec.structs.replace(bare, **parts)):
        assert Screening(evidence=json.loads(json.dumps(stored(evidence)))).found == evidence
