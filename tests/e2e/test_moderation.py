from django.db import transaction
from playwright.sync_api import expect

from game.holds import checking
from game.play.models import Result
from tests.accounts.visitors import member
from tools.harness import winning
from tools.harness.players import account, game_in, play, running_race, solo_game


def test_a_moderator_voids_renames_and_bans_under_the_content_security_policy(
    site, visit, pace_checked
):
    cheat = account()
    game = solo_game(cheat)
    with transaction.atomic():  # or the site, which allows any pace, could screen it first
        play(game, winning.ACTIONS)
        checking.catch_up()
    inbox = site.socket("/ws/player/", cheat)
    inbox.expect("challenges")
    page = visit(site, "/admin/", member("Chef", is_staff=True, is_superuser=True))

    def act(action, row, *, asks=False):
        page.get_by_role("row").filter(has_text=row).get_by_role("checkbox").check()
        expect(page.locator(".action-counter")).to_contain_text("1 of")  # the admin's scripts run
        page.get_by_label("Action:").select_option(label=action)
        page.get_by_role("button", name="Go").click()
        if asks:
            page.get_by_role("button", name=action).click()
        expect(page.get_by_text("Rows changed: 1.")).to_be_visible()

    page.locator("#waiting").get_by_role("link", name="Held results").click()
    page.get_by_role("link", name=game.public_id).click()
    expect(page.locator("#evidence")).to_contain_text("A person needs at least")
    expect(page.locator("#replay [data-card]").first).to_be_visible()
    page.get_by_role("button", name="Void it").click()
    expect(page.get_by_text("Rows changed: 1.")).to_be_visible()
    assert Result.objects.get(game=game).voided
    page.goto(f"/admin/play/result/?q={game.public_id}")
    page.get_by_role("link", name=cheat.username, exact=True).click()
    page.get_by_label("Username").fill("Renommé")
    page.get_by_role("button", name="Save", exact=True).click()
    act("Ban these players", "Renommé", asks=True)
    assert inbox.close_code() == 4401
    for heading in ("Reported chat", "Results"):
        page.get_by_role("link", name=heading, exact=True).first.click()
        expect(page.locator(".breadcrumbs")).to_contain_text(heading)
        expect(page.locator("#changelist")).to_be_visible()


def test_a_held_racer_is_told_under_the_podium(site, visit, pace_checked):
    cheat, rival = account(), account()
    race = running_race(cheat, rival, rated=True)
    play(game_in(race, rival), [["stop"]])
    with transaction.atomic():
        play(game_in(race, cheat), winning.ACTIONS)
        checking.catch_up()
    page = visit(site, race.get_absolute_url(), cheat)
    page.get_by_role("link", name="See why, and ask for a review.").click()
    expect(page.get_by_text("faster than we think a person can")).to_be_visible()
