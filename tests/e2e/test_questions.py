from functools import reduce

import msgspec
from django.utils import timezone
from playwright.sync_api import expect

from game.analysis.models import Job
from game.analysis.views.games import report_on
from game.engine import rules
from game.engine.positions import Position
from game.mind.solver.search import Win
from game.percentages import whole_percent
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
    expect(row.locator("strong")).to_have_text(str(whole_percent(report["accuracy"], 100)))

    row.get_by_role("link").click()
    expect(page.locator(".coach-verdict")).to_be_in_viewport()
    timeline = page.get_by_role("slider")
    start = f"Move 0 of 5. Chance of winning: {whole_percent(report['decisions'][0]['chance'])}%"
    expect(timeline).to_have_attribute("aria-valuetext", start)
    lessons = report_on(Job.objects.get(game=game)).teaching.lessons
    lesson = next(one for one in lessons if one.played)
    page.get_by_role("button", name=f"Move {lesson.step + 1} ").click()
    for name in ("As played", "Better line"):
        expect(page.get_by_role("img", name=name)).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".comparison .is-hint").first).to_be_visible()
    expect(page.locator(".as-played button")).to_have_text(["deal a row"])
    assert not serious_violations(page)

    page.locator(".named-line:not(.as-played) button").last.click()
    expect(page.locator(".comparison")).to_have_count(0)
    expect(timeline).to_have_value(str(len(lesson.better)))
    page.get_by_role("button", name="Try it again").click()
    page.wait_for_url("**/play/")
    again = starting.unfinished_solos(player).get()
    assert (again.deal, again.opening().deals_left) == (game.deal, 5 - lesson.step)


def test_a_loss_is_reviewed_and_played_on_from_inside_the_winning_line(site, visit):
    player = account()
    game = lost_game(player)
    page = visit(site, f"/games/{game.public_id}/coach/#4", player)
    page.get_by_role("button", name="Could it have been won?").click()
    jobs = Job.objects.filter(game=game, kind="review")
    wait_until(lambda: Job.objects.filter(game=game).count() == 2, "the page to ask")

    jobs.update(expires_at=timezone.now())
    page.get_by_role("button", name="Try again").click()
    wait_until(lambda: jobs.count() == 2, "the page to ask again")
    run_tasks()
    expect(page.locator(".coach-winnable")).to_contain_text("from before move 3")
    timeline = page.get_by_role("slider")
    expect(timeline).to_have_value("2")
    expect(page.locator(".is-hint")).to_have_count(1)

    page.get_by_role("button", name="Watch the winning line").click()
    expect(page.get_by_text("Moves not played")).to_be_visible()
    page.get_by_role("button", name="To the end").click()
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
    wait_until(lambda: Job.objects.filter(game=game).count() == 2, "the page to ask")
    run_tasks()
    expect(page.locator(".coach-winnable")).to_contain_text("on gagne en")
    expect(page.get_by_role("slider")).not_to_have_value("0")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
