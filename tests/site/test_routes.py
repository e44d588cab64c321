import pytest
from django.urls import path

from tools.harness.routes import Sample, addresses, routes
from tools.harness.sessions import cookie_header, open_session

urlpatterns = [path("clubs/<slug:unheard_of>/", print)]


def test_every_route_has_an_address_at_which_something_is_found(site):
    sample = Sample()
    cookies = [cookie_header(open_session(who)) for who in (sample.player, sample.staff)]
    found = {
        address.route.pattern
        for address in addresses(sample)
        if any(site.get(address.path, **cookie)[0] != 404 for cookie in cookies)
    }
    assert {route.pattern for route in routes()} - found == {"/api/v1/"}


def test_a_parameter_that_cannot_be_filled_is_named(db, settings):
    sample = Sample()
    settings.ROOT_URLCONF = __name__
    with pytest.raises(LookupError, match="<unheard_of> in /clubs/"):
        addresses(sample)
