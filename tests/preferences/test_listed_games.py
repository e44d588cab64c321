from game.accounts.guests import create_guest
from game.races.listing import live_solo_games
from tools.harness import winning
from tools.harness.players import account, play, solo_game


def test_an_accounts_solo_game_is_listed_only_while_it_says_so(db, client):
    def listed():
        return {solo.game.player for solo in live_solo_games(10)}

    zoe, guest = account(), create_guest()
    for player in (zoe, guest):
        play(solo_game(player), winning.ACTIONS[:6])
    assert listed() == {guest}
    client.force_login(zoe)
    for choice, expected in (("on", {zoe, guest}), ("false", {guest})):
        client.post("/settings/", {"only": "list_solo_games", "list_solo_games": choice})
        assert listed() == expected
