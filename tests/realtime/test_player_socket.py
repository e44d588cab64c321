import pytest

from game.accounts.guests import create_guest
from game.races.models import Race
from game.social import challenges, presence
from tools.harness.players import account
from tools.harness.processes import wait_until


def inbox(site, player):
    socket = site.socket("/ws/player/", player)
    assert socket.expect("challenges")["challenges"] == []
    return socket


def next_list(socket):
    return socket.expect("challenges")["challenges"]


def challenge(site, socket, rival):
    path = f"{rival.get_absolute_url()}challenge/"
    return site.post(path, socket.session, suits=2, rated="on").status


def test_only_an_account_has_a_player_socket(site):
    assert site.socket("/ws/player/").expect("error")["code"] == "forbidden"
    guest = site.socket("/ws/player/", create_guest())
    assert guest.expect("error")["code"] == "forbidden"
    assert guest.close_code() == 4403


def test_an_open_socket_puts_its_player_online(site):
    zoe = account()
    assert not presence.is_online(zoe)
    inbox(site, zoe)
    wait_until(lambda: presence.is_online(zoe), "the player to be online")


def test_a_challenge_reaches_every_tab_and_its_acceptance_reaches_the_challenger(site):
    zoe, noel = account("Zoé"), account("Noël")
    hers, his, his_other = inbox(site, zoe), inbox(site, noel), inbox(site, noel)
    challenge(site, hers, noel)
    (received,) = next_list(his)
    assert received == {
        **{"id": received["id"], "yours": False, "opponent": zoe.username, "suits": 2},
        **{"rated": True, "status": "pending", "race": None, "days": None},
    }
    assert next_list(his_other) == [received]
    assert next_list(hers) == [received | {"yours": True, "opponent": noel.username}]

    his.send("accept", challenge=received["id"])
    code = next_list(hers)[0]["race"]
    assert next_list(his)[0]["race"] == code == Race.objects.get(host=zoe).code
    his.send("dismiss", challenge=received["id"])
    assert next_list(his) == []
    hers.send("sync")
    assert next_list(hers)[0]["status"] == "accepted"


def test_a_blocked_challenger_hears_a_decline_and_can_send_no_more(site):
    zoe, noel = account(), account()
    hers, his = inbox(site, zoe), inbox(site, noel)
    assert challenge(site, hers, noel) == 302
    his.send("decline", challenge=next_list(hers)[0]["id"], block=True)
    assert next_list(hers)[0]["status"] == "declined"
    his.flush()
    assert challenge(site, hers, noel) == 200


def test_bad_messages_get_typed_errors_and_the_socket_lives_on(site):
    theirs = challenges.send(account().pk, account().pk, suits=1, rated=False)
    socket = inbox(site, account())
    assert socket.refusal("accept", challenge=theirs.pk) == "not_found"
    assert socket.refusal("decline", challenge=2**53, block=True) == "not_found"
    assert socket.refusal("accept", challenge="one") == "malformed"
    assert socket.refusal("join") == "malformed"
    socket.flush()


@pytest.mark.cluster
def test_a_challenge_and_its_answer_cross_processes(new_site):
    first, second = new_site(), new_site()
    zoe, noel = account(), account()
    hers, his = inbox(first, zoe), inbox(second, noel)
    challenge(first, hers, noel)
    assert next_list(hers)[0]["status"] == "pending"
    his.send("accept", challenge=next_list(his)[0]["id"])
    assert next_list(hers)[0]["status"] == "accepted"
