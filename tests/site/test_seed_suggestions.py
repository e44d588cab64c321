import pytest

from game.play.models import Deal

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("path", ["/play/new/", "/races/"])
def test_a_form_deals_what_was_typed_and_the_next_page_offers_the_pysol_deal(client, path):
    page = client.post(path, {"suits": 2, "seed": "PySol 14934"}, follow=True)
    assert Deal.objects.get().seed == "pysol 14934"
    assert f'"{path}?suits=2&amp;seed=pysol:14934">Did you mean pysol:14934?<' in page.text
    page = client.post(path, {"suits": 2, "seed": "pysol: 14934"}, follow=True)
    assert Deal.objects.latest("pk").seed == "pysol:14934"
    assert "Did you mean" not in page.text


@pytest.mark.parametrize("path", ["/play/new/", "/leaderboards/seed/"])
def test_a_page_about_a_seed_asks_too(client, path):
    assert "Did you mean pysol:14934?" in client.get(f"{path}?suits=2&seed=PySol+14934").text
