import re

from django.utils.html import strip_tags

from tools.harness.routes import Sample, addresses

# What a browser does not translate, or does not show in the page.
SET_APART = re.compile(
    r"<(bdi|script|textarea|title)\b.*?</\1>|(translate=\"no\"|class=\"visually-hidden\")>[^<]*",
    re.DOTALL,
)


def test_every_page_keeps_names_from_the_browser_s_translator(db, client):
    sample = Sample()
    names = (sample.player.username, sample.rival.username)
    named, exposed = set(), set()
    client.force_login(sample.player)
    for address in addresses(sample):
        if address.path.startswith("/admin/"):
            continue
        page = client.get(address.path)
        if page.get("Content-Type", "").startswith("text/html"):
            text = strip_tags(SET_APART.sub(">", page.text))
            if sample.rival.username in page.text:
                named.add(address.route.name)
            if any(name in text for name in names):
                exposed.add(address.route.pattern)
    assert {"social:challenge", "social:following"} <= named
    assert exposed == set()
