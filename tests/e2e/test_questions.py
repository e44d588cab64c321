from functools import reduce

import msgspec
from django.utils import timezone
from playwright.sync_api import expect

from game.analysis.models import Job
from game.engine import rules
from game.engine.positions import Position
from game.mind.solver.search import Win
from game.play import starting
from tests.analysis.work import lost_game, run_tasks
from tests.mind.positions import FORK
from tests.support.accessibility import serious_violations
from tools.harness.players import account, game_in, play, running_race
from tools.harness.processes import wait_until
from tools.harness.winning import ACTIONS


def test_a_racer_goes_from_the_accuracies_to_a_better_line_and_tries_it(site, visit):
    player, rival = account(), account()
    race = running_race(player, rival)
    game = game_in(race, player)
    play(game, [*[["deal"]] * 5, ["stop"]])
    play(game_in(race, rival), [*ACTIONS[:5], ["stop"]])
    page = visit(site, race.get_absolute_url(), player, viewport={"width": 360, "height": 640})
    page.get_by_text("Full results").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    wait_until(Job.objects.filter(game=game).exists, "the page to ask")
    run_tasks()
    report = Job.objects.get(game=game).findings
    row = page.locator(".results-accuracies li", has_text=player.username)
    expect(row.locator("strong")).to_have_text(f"{report['accuracy']:.0f}")

    row.get_by_role("link").click()
    expect(page.locator(".coach-verdict")).to_be_in_viewport()
    timeline = page.get_by_role("slider")
    start = f"Move 0 of 5. Chance of winning: {report['decisions'][0]['chance']:.0%}"
    expect(timeline).to_have_attribute("aria-valuetext", start)
    worst = max(report["decisions"], key=lambda decision: decision["loss"])
    page.locator(".coach-lessons button").first.click()
    expect(timeline).to_have_attribute("max", str(len(worst["better"])))
    expect(timeline).not_to_have_value("0")
    assert not serious_violations(page)

    page.get_by_role("button", name="Try it again").click()
    page.wait_for_url("**/play/")
    again = starting.unfinished_solos(player).get()
    assert (again.deal, again.opening().deals_left) == (game.deal, 5 - worst["at"])


def test_a_loss_is_reviewed_and_played_on_from_inside_the_winning_line(site, visit):
    player = account()
    game = lost_game(player)
    page = visit(site, f"/games/{game.public_id}/replay/#4", player)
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
    expect(page.locator(".study-moves")).to_have_count(0)
    assert not serious_violations(page)

    for width, height in ((360, 640), (844, 390)):
        page.set_viewport_size({"width": width, "height": height})
        timeline.fill("2")
        for shown in (".study-moves", ".is-hint", ".replay-timeline"):
            expect(page.locator(shown)).to_be_in_viewport(ratio=0.99)

    page.get_by_role("button", name="The winning line").click()
    page.get_by_role("button", name="To the end").click()
    expect(page.get_by_role("img", name="Runs completed: 8 of 8")).to_be_visible()

    expect(page.get_by_role("button", name="Play on from here")).to_be_disabled()

    timeline.fill("3")
    page.wait_for_url("**/review/#2+3")
    page.reload()
    expect(timeline).to_have_value("3")
    page.get_by_role("button", name="Play on from here").click()
    page.wait_for_url("**/play/")
    line = msgspec.convert(jobs.get(status="done").findings["line"], Win)
    opening = starting.unfinished_solos(player).first().opening()
    assert Position.of(opening) == Position.of(reduce(rules.apply, line[:3], FORK))


def test_a_visitor_on_a_phone_is_shown_the_win_in_french(site, visit):
    game = lost_game(account())
    phone = {"locale": "fr-FR", "viewport": {"width": 360, "height": 640}}
    page = visit(site, f"/games/{game.public_id}/solution/", **phone)
    wait_until(Job.objects.filter(game=game).exists, "the page to ask")
    run_tasks()
    expect(page.locator(".study-verdict")).to_contain_text("Une victoire en")
    expect(page.locator(".replay-place")).not_to_contain_text("0/")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
