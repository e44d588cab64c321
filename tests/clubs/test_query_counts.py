"""A club's pages make few queries, whatever its size and age."""

import pytest

from benchmarks.clubs_population import club_with

MOST_QUERIES = {
    "/clubs/": 3,
    "{path}": 14,
    "{path}season/": 7,
    "{path}members/": 6,
    "/api/v1{path}": 7,
}


@pytest.mark.parametrize(("members", "days"), [(1, 0), (15, 20)])
def test_a_clubs_queries(clock, client_of, django_assert_max_num_queries, members, days):
    club = club_with(members, days)
    client = client_of(club.owner().player)
    for page, most in MOST_QUERIES.items():
        with django_assert_max_num_queries(most):
            assert client.get(page.format(path=club.path)).status_code == 200
