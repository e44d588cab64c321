import re

from playwright.sync_api import expect

from game.social import challenges, presence, relations
from game.social.presenting import challenge_lists
from tests.support.accessibility import serious_violations
from tests.support.tables import PORTRAIT, come_to_rest
from tools.harness.players import account, running_race
from tools.harness.processes import wait_until


def test_a_followed_player_declines_accepts_and_at_last_blocks_a_challenge(site, visit):
    zoe, noel = account("Zoé"), account("Noël")
    his = visit(site, "/play/", noel, **PORTRAIT)
    hers = visit(site, "/following/", zoe)
    his_notice, her_notice = his.locator(".challenge"), hers.locator(".challenge")

    def challenge():
        hers.goto("/following/")
        hers.get_by_role("link", name=f"Challenge {noel.username}").click()
        hers.get_by_role("main").get_by_text("Two suits").click()
        with hers.expect_navigation():  # the form's own page shows the notice too
            hers.get_by_role("button", name="Send the challenge").click()

    assert serious_violations(hers) == []
    hers.get_by_label("Find a player by name").fill(noel.username.upper())
    hers.keyboard.press("Enter")
    hers.get_by_role("button", name="Follow", exact=True).click()
    expect(hers.get_by_role("button", name="Unfollow")).to_be_visible()
    relations.follow(noel.pk, zoe.pk)
    wait_until(lambda: presence.is_online(noel), "his socket")
    hers.goto("/following/")
    expect(hers.locator(".people li")).to_contain_text("Online")
    assert serious_violations(hers) == []

    challenge()
    expect(his_notice).to_contain_text(f"{zoe.username} challenges you to a race. Two suits")
    expect(her_notice).to_contain_text("has yet to answer")
    come_to_rest(his)
    assert serious_violations(his) == []
    his_notice.get_by_role("button", name="Decline").tap()
    expect(her_notice).to_contain_text("declined your challenge")
    her_notice.get_by_role("button", name="Close").click()
    expect(her_notice).to_have_count(0)

    challenge()
    expect(her_notice).to_contain_text("has yet to answer")
    his_notice.get_by_role("button", name="Accept").tap()
    expect(his).to_have_url(re.compile("/races/"))
    expect(hers).to_have_url(his.url)
    # Arriving in the room clears the notice, but only once that page's socket is open.
    wait_until(
        lambda: not any(own.challenges for own in challenge_lists([zoe.pk, noel.pk]).values()),
        "both notices to be cleared",
    )

    challenge()
    his_notice.get_by_role("button", name="Block").tap()
    expect(his_notice.get_by_role("button", name="Cancel")).to_be_focused()
    his.keyboard.press("Enter")
    expect(his_notice).to_contain_text("challenges you to a race")
    his_notice.get_by_role("button", name="Block").tap()
    expect(his_notice).to_contain_text("will no longer be able")
    assert not noel.blocks.exists()
    his_notice.get_by_role("button", name="Block").tap()
    expect(his.locator(".toast")).to_have_text(f"You have blocked {zoe.username}.")
    expect(her_notice).to_contain_text("declined your challenge")
    his.goto("/following/")
    expect(his.get_by_role("button", name=f"Unblock {zoe.username}")).to_be_visible()
    hers.get_by_role("link", name="Challenge", exact=True).click()
    hers.get_by_role("button", name="Send the challenge").click()
    expect(hers.get_by_role("alert")).to_have_text("You cannot follow or challenge this player.")
    assert serious_violations(hers) == []


def test_a_challenge_never_covers_a_racers_cards(site, visit):
    racer, rival = account(), account()
    page = visit(site, running_race(racer, rival).get_absolute_url(), racer)
    expect(page.locator(".game-table")).to_be_visible()
    challenges.send(rival.pk, racer.pk, suits=1, rated=False)
    expect(page.locator(".challenge")).to_be_attached()
    expect(page.locator(".challenge")).to_be_hidden()
