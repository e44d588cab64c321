import re

from playwright.sync_api import expect

from tests.accounts.visitors import PASSWORD
from tests.e2e.solo_table import button, expect_stored
from tests.support.accessibility import serious_violations
from tools.harness.processes import wait_until


def test_a_host_takes_charge_names_the_site_makes_it_private_and_invites_a_friend(new_site, visit):
    site = new_site()
    link = wait_until(lambda: re.search(r"http\S+/setup/\w+/", site.log.read_text()), "the link")[0]
    host = visit(site, link)
    host.get_by_label("Name").fill("Zoé")
    host.get_by_label("Password").fill(PASSWORD)
    button(host, "Become the administrator").click()
    expect(host.get_by_text("You run this site now")).to_be_visible()
    invitation = host.locator("#invitation-link").inner_text()
    host.get_by_label("Name:").fill("Les Araignées")
    host.get_by_label("Notice, in French").fill("Tournoi à 18 h")
    host.get_by_label("Only people with the invitation link").check()
    button(host, "Save and continue editing").click()
    expect(host.get_by_text("was changed successfully")).to_be_visible()
    wait_until(lambda: site.get("/")[0] == 403, "the site to be private")

    friend = visit(site, "/play/", locale="fr-FR", viewport={"width": 360, "height": 640})
    expect(friend.get_by_role("heading", name="Ce site est privé")).to_be_visible()
    friend.goto(invitation)
    assert not serious_violations(friend)
    button(friend, "Entrer").click()
    expect(friend.get_by_text("Tournoi à 18 h")).to_be_visible()
    friend.goto("/play/")
    expect_stored(friend, 0)
    expect(friend).to_have_title(re.compile("Les Araignées"))
    expect(friend.locator(".board-stock")).to_be_in_viewport(ratio=0.99)
