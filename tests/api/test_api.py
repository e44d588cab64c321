from datetime import timedelta

import msgspec
from django.db.models import F
from django.test import Client

from game.dailies import days
from game.leaderboards import reading
from game.play.models import Game
from game.races import lifecycle
from game.races.formats.ghost import GhostRace
from tests.api.openapi import check
from tests.leaderboards.history import daily, finished, raced
from tools.harness import winning
from tools.harness.players import game_in, let_time_pass, play, room, running_race, solo_game


def get(path, status=200, client=None):
    response = (client or Client()).get(f"/api/v1/{path}")
    assert response.status_code == status
    check(response)
    return response.json()


def test_a_table_gives_its_rows_and_the_rank_of_any_player(ada, bob, monkeypatch):
    monkeypatch.setattr(reading, "PAGE_SIZE", 1)
    game = finished(ada, 2, moves=100)
    finished(bob, 2, moves=130)
    table = get(f"leaderboards/?suits=2&by=moves&player={bob.username.upper()}")
    moment = msgspec.to_builtins(game.ended_at)
    assert table.pop("player_row")["rank"] == 2
    assert table == {
        **{"suits": 2, "by": "moves", "period": "all", "games": "all"},
        **{"page": 1, "pages": 2, "count": 2},
        "rows": [
            {
                "rank": 1,
                "player": {"name": ada.username, "kind": "account"},
                "game": {
                    **{"id": game.public_id, "mode": "solo", "outcome": "won"},
                    **{"started_at": moment, "ended_at": moment},
                    **{"ranked": True, "clean": True, "paused": False, "voided": False},
                    **{"time_ms": 300_000, "moves": 100, "score": 1200, "runs": 8},
                },
            }
        ],
    }


def test_streak_rating_and_seed_tables_carry_their_own_figures(ada, bob):
    finished(ada)
    finished(ada, seed="noël")
    raced(ada, bob)
    assert get("leaderboards/?by=streak")["rows"][0]["streak"] == 1
    best = get("leaderboards/?by=rating")["rows"][0]
    assert (best["rating"], best["provisional"]) == (1576, True)
    practice = get("leaderboards/seed/?seed=NOËL")
    assert (practice["seed"], practice["count"]) == ("noël", 1)


def test_a_profile_has_figures_and_nothing_private(ada, bob):
    ada.email = "ada@example.org"
    ada.save()
    raced(ada, bob)
    profile = get(f"players/{ada}/")
    assert set(profile) == {
        "name",
        "bot",
        "joined_on",
        "daily_streak",
        "best_daily_streak",
        "records",
    }
    assert "example.org" not in str(profile)
    one_suit, two_suits, _ = profile["records"]
    assert (one_suit["won"], one_suit["rating"]["value"], two_suits["rating"]) == (1, 1576, None)
    assert [point["value"] for point in one_suit["rating"]["history"]] == [1576]


def test_a_players_games_are_paged_and_keep_unlisted_rooms_unlisted(ada, bob, monkeypatch):
    monkeypatch.setattr("game.leaderboards.history.PAGE_SIZE", 1)
    raced(ada, bob)
    public = raced(ada, bob, public=True)
    first = get(f"players/{ada}/games/")
    second = get(f"players/{ada}/games/?before={first['before']}")
    assert [page["games"][0]["race"]["code"] for page in (first, second)] == [public.code, None]
    assert second["before"] is None


def test_a_page_of_games_never_ends_on_the_id_of_todays_daily(ada, monkeypatch):
    monkeypatch.setattr("game.leaderboards.history.PAGE_SIZE", 2)
    oldest, _, latest = finished(ada), daily(ada), finished(ada)
    Game.objects.filter(pk=oldest.pk).update(started_at=F("started_at") - timedelta(days=2))
    Game.objects.filter(pk=latest.pk).update(started_at=F("started_at") + timedelta(days=2))
    assert get(f"players/{ada}/games/")["before"] == latest.public_id
    second = get(f"players/{ada}/games/?before={latest.public_id}")
    assert [game["id"] for game in second["games"]] == [oldest.public_id]


def test_a_post_to_an_unknown_address_is_not_found(db):
    assert Client(enforce_csrf_checks=True).post("/api/v1/game/").status_code == 404


def test_a_game_is_given_with_its_record_once_it_has_ended_and_not_even_its_player_before(
    client, ada
):
    game = solo_game(ada)
    play(game, winning.ACTIONS[:-1])
    client.force_login(ada)
    assert get(f"games/{game.public_id}/", 404, client) == get("games/nosuchgame00/", 404)
    play(game, winning.ACTIONS[-1:])
    record = get(f"games/{game.public_id}/")["record"]
    assert (record["seed"], record["actions"]) == (winning.SEED, winning.ACTIONS)


def test_a_race_and_its_games_are_secret_until_it_has_ended(ada, bob):
    unknown = get("races/222222/", 404)
    assert get(f"races/{room(ada).code}/", 404) == unknown
    race = running_race(ada, bob, rated=True)
    won = game_in(race, ada)
    play(game_in(race, bob), winning.ACTIONS[:10])  # or nobody gains from him
    play(won, winning.ACTIONS)
    assert get(f"races/{race.code}/", 404) == unknown
    get(f"games/{won.public_id}/", 404)
    assert get(f"players/{ada}/games/")["games"] == []

    let_time_pass(race, timedelta(minutes=2))
    ended = get(f"races/{race.code.lower()}/")
    assert ended["seed"] == winning.SEED
    assert [(seat["place"], seat["player"]["name"], seat["rating"]) for seat in ended["seats"]] == [
        (1, ada.username, {"before": 1500, "after": 1576, "provisional": True}),
        (2, bob.username, {"before": 1500, "after": 1424, "provisional": True}),
    ]
    assert get(f"games/{won.public_id}/")["race"]["code"] is None


def test_a_ghosts_seat_names_whose_game_it_was(ada, bob):
    game = solo_game(ada)
    play(game, winning.ACTIONS)
    game.refresh_from_db()
    race = GhostRace.against(bob, game)
    let_time_pass(race, lifecycle.COUNTDOWN)
    play(game_in(race, bob), [["stop"]])
    ghost = get(f"races/{race.code}/")["seats"][0]
    assert (ghost["ghost"], ghost["player"]["name"]) == (True, ada.username)
    assert (ghost["game"]["id"], ghost["rating"]) == (game.public_id, None)


def test_todays_daily_gives_away_neither_its_seed_nor_its_games(clock, ada):
    game = daily(ada)
    today = get("daily/")
    assert (today["day"], today["seed"], today["count"]) == ("2026-06-17", None, 1)
    assert game.public_id not in str([today, get(f"players/{ada}/games/")])
    get(f"games/{game.public_id}/", 404)

    clock.moment = days.end_everywhere(clock.moment.date())
    past = get("daily/2026-06-17/")
    assert (past["seed"], past["rows"][0]["game"]["id"]) == (game.deal.seed, game.public_id)
    assert get(f"games/{game.public_id}/")["mode"] == "daily"


def test_errors_are_json_and_say_what_is_allowed(db):
    assert get("leaderboards/?suits=3", 400) == {"error": "suits must be one of: 1, 2, 4"}
    assert get("leaderboards/?players=following", 400) == {
        "error": "players must be one of: all, bots"
    }
    for path in ("", "nothing/", "games/%00/", "races/%00/", "leaderboards/?player=%00"):
        assert get(path, 404)["error"]


def test_a_table_is_read_only_and_open_to_other_origins(db):
    refused = Client(enforce_csrf_checks=True).post("/api/v1/leaderboards/")
    assert (refused.status_code, refused["Allow"]) == (405, "GET, HEAD")
    assert Client().get("/api/v1/leaderboards/")["Access-Control-Allow-Origin"] == "*"
