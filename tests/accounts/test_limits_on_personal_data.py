from tests.accounts.visitors import PASSWORD, member


def test_the_eleventh_export_in_an_hour_is_refused(client, db):
    client.force_login(member("Zoé"))
    statuses = [client.post("/accounts/export/").status_code for _ in range(11)]
    assert statuses == [200] * 10 + [429]


def test_the_deletion_page_stops_a_run_of_guessed_passwords(client, db):
    client.force_login(zoe := member("Zoé"))
    statuses = [client.post("/accounts/delete/", {"password": "no"}).status_code for _ in range(15)]
    assert (statuses[0], statuses[-1]) == (200, 429)
    assert client.post("/accounts/delete/", {"password": PASSWORD}).status_code == 429
    zoe.refresh_from_db()
    assert zoe.username == "Zoé"
