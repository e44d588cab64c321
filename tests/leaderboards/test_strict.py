"""The strict tables and the win rate."""

import pytest

from game.leaderboards.win_rates import GAMES_COUNTED, WinRate
from game.mind.levels import EXPERT_WIN_RATES
from game.play import starting
from tests.leaderboards.history import finished, players_on, rows, table, void
from tools.catalogues import ROOT
from tools.harness import winning
from tools.harness.players import play, solo_game


def strict(player, outcomes="W", **result):
    """`outcomes` has a W or an L for each game."""
    return [
        finished(player, won=outcome == "W", game={"mode": "strict"}, **result)
        for outcome in outcomes
    ]


def rates(**options):
    return [(row.player, *row.rate) for row in rows(table("rate", strict=True, **options))]


def own_rate(client, player):
    client.force_login(player)
    [record] = client.get("/stats/").context["records"]
    return record.strict_rate


def test_a_strict_win_is_on_every_ranked_table_and_a_casual_one_on_no_strict_table(ada, bob):
    strict(ada, time_ms=200)
    finished(bob, time_ms=100)
    assert players_on(table()) == players_on(table(clean=True)) == [bob, ada]
    for metric in ("time", "moves", "streak"):
        assert players_on(table(metric, strict=True)) == [ada]


def test_a_casual_loss_does_not_end_a_strict_streak(ada):
    strict(ada, "WW")
    finished(ada, won=False)
    strict(ada, "WLW")
    assert [rows(table("streak", strict=one))[0].streak for one in (True, False)] == [3, 2]


def test_the_rate_is_listed_from_20_games_and_is_over_the_last_50(ada):
    strict(ada, "W" * 10 + "L" * 9)
    strict(ada, suits=2)
    finished(ada)
    assert rates() == []
    strict(ada, "L")
    assert rates() == [(ada, 10, 20)]
    latest = strict(ada, "L" * 33)
    assert rates() == [(ada, 7, 50)]
    void(latest[0])
    assert rates() == [(ada, 8, 50)]


def test_equal_rates_go_by_games_and_a_period_lists_who_played_in_it(ada, bob, cy, clock):
    strict(ada, "WL" * 10)
    strict(bob, "WL" * 11)
    clock.advance(hours=24)
    strict(cy, "WWL" * 7)
    assert rates() == [(cy, 14, 21), (bob, 11, 22), (ada, 10, 20)]
    assert rates(period="today") == [(cy, 14, 21)]


def test_a_held_win_counts_only_in_its_players_own_rate(ada, client):
    strict(ada, "L" * 20)
    strict(ada, "WL", held=True)
    assert rates() == [(ada, 0, 21)]
    assert own_rate(client, ada) == (1, 22)


def test_leaving_restarting_or_sharing_is_a_loss_once_a_move_is_made(ada, client):
    solo_game(ada, strict=True)  # only looked at
    play(solo_game(ada, strict=True), [["deal"]])  # left
    play(restarted := solo_game(ada, strict=True), [["deal"]])
    starting.start_again(ada, restarted)
    play(solo_game(ada, strict=True), [["deal"], ["reveal"], ["stop"]])
    play(solo_game(ada, strict=True), [["reveal"], *winning.ACTIONS])
    play(solo_game(ada, strict=True), winning.ACTIONS)
    [seen_by_others] = client.get(ada.get_absolute_url()).context["records"]
    assert seen_by_others.strict_rate == own_rate(client, ada) == (1, 5)


def test_no_page_calls_a_shared_game_won(ada, client):
    play(game := solo_game(ada, strict=True), [["reveal"], *winning.ACTIONS])
    client.force_login(ada)
    history, result, replay = (
        client.get(path).text
        for path in (
            "/stats/",
            *(f"{game.get_absolute_url()}{one}/" for one in ("result", "replay")),
        )
    )
    assert "Shared, so counted as lost" in history
    assert "Counts as a loss" in result
    for page in (history, result, replay):
        assert ">Won<" not in page
        assert "Won in" not in page


def test_the_profile_gives_the_margin_and_the_experts_rate_and_can_show_only_strict_games(
    ada, client
):
    strict(ada, "W" * 21 + "L" * 29, suits=4)
    finished(ada, suits=4)
    client.force_login(ada)
    page = client.get("/stats/?games=strict")
    expert = f"The expert bot wins {EXPERT_WIN_RATES[4]:.0%}."
    for text in ("21 wins out of 50", "Margin of error: 29 to 56%.", expert):
        assert text in page.text
    assert {game.mode for game in page.context["history"].games} == {"strict"}


def test_the_experts_rates_are_those_that_were_measured():
    manual = (ROOT / "docs/developers/benchmarks.md").read_text(encoding="utf-8")
    [row] = (
        line for line in manual.splitlines() if line.startswith("| expert | ") and "min" in line
    )
    measured = [cell.partition(",")[0].strip() for cell in row.split("|")[2:5]]
    assert measured == [f"{rate:.1%}" for rate in EXPERT_WIN_RATES.values()]


@pytest.mark.parametrize(
    ("rate", "likely"), [((0, 1), (0, 79)), ((10, 20), (30, 70)), ((50, 50), (93, 100))]
)
def test_the_margin_is_wilsons(rate, likely):
    assert WinRate(*rate).likely_percents == likely


def test_every_rate_keeps_its_order_and_its_figures_as_a_rows_value():
    every = [
        WinRate(won, games) for games in range(1, GAMES_COUNTED + 1) for won in range(games + 1)
    ]
    by_value = [WinRate.from_value(value) for value in sorted(rate.value for rate in every)]
    assert by_value == sorted(every, key=lambda rate: (-rate.share, -rate.played))


def test_the_page_opens_on_strict_once_it_has_a_row_and_the_api_does_not(ada, bob, client):
    def shown(path):
        return [row.player for row in client.get(path).context["page"].rows]

    finished(bob, time_ms=100)
    assert shown("/leaderboards/") == [bob]
    strict(ada, time_ms=200)
    assert shown("/leaderboards/") == [ada]
    assert client.get("/api/v1/leaderboards/").json()["games"] == "all"

    casual = client.get("/leaderboards/").context["kinds"].options[1].href
    assert shown(casual) == [bob, ada]
    fewest_moves = client.get(casual).context["controls"]["by"].options[1].href
    assert shown(fewest_moves) == [bob, ada]


def test_every_link_of_the_rates_page_leads_to_a_table(ada, client):
    strict(ada, "WLLL" * 5)
    page = client.get("/leaderboards/?by=rate")
    assert ">25%<" in page.text
    controls = [page.context["kinds"], *page.context["rare_controls"]]
    for control in [*controls, page.context["controls"]["suits"], page.context["controls"]["by"]]:
        for option in control.options:
            assert client.get(option.href).status_code == 200, option.href


def test_the_api_gives_the_rate_from_0_to_1(ada, client):
    strict(ada, "WLLL" * 5)
    for query in ("by=rate", "by=rate&games=strict"):
        answer = client.get(f"/api/v1/leaderboards/?{query}").json()
        [row] = answer["rows"]
        assert (answer["games"], row["rate"], row["played"]) == ("strict", 0.25, 20)
    for query in ("?by=rate&games=all", "seed/?seed=x&games=strict"):
        assert client.get(f"/api/v1/leaderboards/{query}").status_code == 400
