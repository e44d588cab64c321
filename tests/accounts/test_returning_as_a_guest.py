import pytest

from game.accounts.models import User
from game.accounts.sessions import identify
from tests.support.players import account


@pytest.mark.parametrize(
    "lose", [lambda users: users.delete(), lambda users: users.update(is_active=False)]
)
def test_a_browser_whose_account_is_gone_is_the_same_guest_to_pages_and_sockets(db, client, lose):
    client.force_login(account())
    lose(User.objects.all())
    game = client.get("/play/").context["game"]
    key = client.session.session_key
    assert identify([key]) == {key: game.player_id}
