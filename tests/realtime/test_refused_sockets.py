import pytest
from websockets.exceptions import InvalidStatus

from game.realtime.sockets.origin import is_same_origin


@pytest.mark.parametrize(("host", "allowed"), [(b"spider.example", True), (b"b.example", False)])
def test_a_matching_origin_counts_only_at_one_of_our_hosts(settings, host, allowed):
    settings.ALLOWED_HOSTS = ["spider.example"]
    assert is_same_origin({b"host": host, b"origin": b"https://" + host}) is allowed


def test_a_socket_to_an_unknown_address_is_refused(site):
    with pytest.raises(InvalidStatus, match="403"):
        site.socket("/ws/nowhere/")
