from django.utils import timezone
from playwright.sync_api import expect

from game.analysis.models import Job
from game.play import starting
from tests.analysis.work import lost_game, run_tasks
from tests.solver.positions import FORK
from tests.support.accessibility import serious_violations
from tests.support.players import account
from tools.harness.site import wait_until


def test_a_loss_is_reviewed_and_played_on_from_before_the_mistake(site, visit):
    player = account()
    game = lost_game(player)
    page = visit(site, f"/games/{game.public_id}/replay/", player)
    page.get_by_role("button", name="Winnable?").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    jobs = Job.objects.filter(game=game)
    wait_until(jobs.exists, "the page to ask")

    jobs.update(expires_at=timezone.now())
    page.get_by_role("button", name="Try again").click()
    wait_until(lambda: jobs.count() == 2, "the page to ask again")
    run_tasks()
    expect(page.locator(".study-verdict")).to_contain_text("before move 3. After it, none")
    expect(page.locator(".study-moves dd").first).to_contain_text("column 4 to 9")
    expect(page.locator(".is-hint")).to_have_count(1)
    timeline = page.get_by_role("slider")
    expect(timeline).to_have_attribute("aria-valuetext", "Move 2 of 4. Win found")
    timeline.press("ArrowRight")
    expect(timeline).to_have_attribute("aria-valuetext", "Move 3 of 4. No win found")
    page.wait_for_url("**/review/#3")
    assert not serious_violations(page)

    for width, height in ((360, 640), (844, 390)):
        page.set_viewport_size({"width": width, "height": height})
        timeline.fill("2")
        for shown in (".study-moves", ".is-hint", ".replay-timeline"):
            expect(page.locator(shown)).to_be_in_viewport(ratio=0.99)

    page.get_by_role("button", name="The winning line").click()
    page.get_by_role("button", name="To the end").click()
    expect(page.get_by_role("img", name="Runs completed: 8 of 8")).to_be_visible()

    page.get_by_role("button", name="Play on from here").click()
    page.wait_for_url("**/play/")
    assert starting.unfinished_solos(player).first().opening() == FORK


def test_a_visitor_on_a_phone_is_shown_the_win_in_french(site, visit):
    game = lost_game(account())
    phone = {"locale": "fr-FR", "viewport": {"width": 360, "height": 640}}
    page = visit(site, f"/games/{game.public_id}/solution/", **phone)
    wait_until(Job.objects.filter(game=game).exists, "the page to ask")
    run_tasks()
    expect(page.locator(".study-verdict")).to_contain_text("Une victoire en")
    expect(page.locator(".replay-place")).not_to_contain_text("0/")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
