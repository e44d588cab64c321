import pytest

from game.notices.courier import Courier
from game.notices.posting import GATHERING
from tests.races.conftest import ann, bob, client_of, cy  # noqa: F401
from tools.harness.outside import HOST, Device, WebService


@pytest.fixture
def service(settings):
    settings.SPIDER_OUTBOUND_HOSTS = [HOST]
    with WebService() as stand_in:
        yield stand_in


@pytest.fixture
def subscribe(service, client_of, clock):  # noqa: F811
    """Turns on push in a new browser of the player's, and returns its device."""

    def new_device(player, *topics, language="en", **fields):
        device = Device(service)
        device.client = client_of(player)
        form = {**device.form, "topics": topics, **fields}
        answer = device.client.post("/notices/push/", form, headers={"Accept-Language": language})
        assert answer.status_code == 302
        return device

    return new_device


@pytest.fixture
def deliver(clock):
    """Lets time pass, and then has a worker send all that is due."""

    def run(**span):
        clock.advance(**span or {"seconds": GATHERING.total_seconds()})
        courier = Courier()
        while courier.step():
            pass

    return run
