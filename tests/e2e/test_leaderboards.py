from datetime import timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone
from playwright.sync_api import expect

from game.dailies import attempts, days
from game.play.models import Game
from tests.e2e.solo_table import button, choose_and_confirm, expect_stored, press
from tests.leaderboards.history import finished, raced
from tests.support.accessibility import serious_violations
from tools.harness import winning
from tools.harness.players import account, play

PHONE = {"width": 360, "height": 640}


def assert_sound(page):
    assert serious_violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def zone_on_another_date():
    """A zone whose date is not UTC's, and whose midnight is at least an hour away."""
    return "Etc/GMT+12" if timezone.now().hour < 11 else "Etc/GMT-14"


def test_a_guest_loses_the_daily_of_their_own_date_wins_it_and_catches_up(site, visit):
    zone = zone_on_another_date()
    today = days.today_in(ZoneInfo(zone))
    winning.rig(days.daily_for(today, 1).deal)
    page = visit(
        site, "/rules/", timezone_id=zone, permissions=["clipboard-read", "clipboard-write"]
    )
    page.get_by_role("link", name="Daily deal").click()
    expect(page.locator("#date")).to_have_text(f"{today:%A} {today.day} {today:%B %Y}")
    page.wait_for_load_state()
    assert_sound(page)
    button(page, "Play today’s deal").click()
    expect_stored(page, 0)
    choose_and_confirm(page, "End the game")
    with page.expect_navigation():
        button(page, "Try again").click()
    expect_stored(page, 0)
    game = Game.objects.get(public_id=page.url.split("/")[-2])
    play(game, winning.ACTIONS[:-1])
    expect_stored(page, len(winning.ACTIONS) - 1)
    press(page, winning.ACTIONS[-1])

    page.get_by_role("link", name="See your month").click()
    expect(page.locator("#daily-streak")).to_have_text("1 day in a row")
    expect(page.locator(".card-fan .playing-card-front")).to_have_count(10)
    page.wait_for_load_state()  # The button is there before its script.
    button(page, "Copy my result").click()
    expect(button(page, "Copied")).to_be_visible()
    assert "Won on try 2" in page.evaluate("navigator.clipboard.readText()")
    assert_sound(page)

    page.get_by_role("link", name="Previous month").click()
    button(page, "Play this deal").click()
    expect_stored(page, 0)
    assert game.player.games.get(ended_at=None).deal.daily.day < today.replace(day=1)


def test_on_a_french_phone_my_row_stays_in_view_and_leads_to_my_profile(site, visit):
    me, rival = account("noël"), account("a-rival-with-a-long-name")
    for place in range(27):
        finished(account(), 4, time_ms=200_000 + place)
    finished(me, 4, time_ms=3_700_000)
    raced(rival, me, suits=4)
    page = visit(site, "/leaderboards/?suits=4", me, viewport=PHONE, locale="fr-FR")
    own = page.locator("tr.you")
    expect(own).to_be_in_viewport(ratio=0.9)
    expect(own).to_contain_text("1:01:40,0")
    assert_sound(page)

    own.get_by_title("Aller à ma page").click()
    expect(page.get_by_text("Page 2 sur 2")).to_be_visible()
    page.get_by_role("link", name="Cote", exact=True).click()
    expect(page.locator(".tabs [aria-current]")).to_be_in_viewport(ratio=0.9)
    expect(own).to_contain_text("1424?")

    own.get_by_role("link", name=me.username, exact=True).click()
    expect(page.locator(".record[data-suits='4']")).to_contain_text("1424")
    expect(page.locator(".rivals")).to_contain_text(rival.username)
    assert_sound(page)

    page.goto("/leaderboards/?suits=4")
    page.get_by_text("Filtrer").click()
    page.get_by_role("link", name="Cette semaine").click()
    expect(page.locator(".table-filters summary")).to_contain_text("Cette semaine")

    page.goto("/leaderboards/seed/?suits=4")
    page.get_by_label("Nom de la donne").fill(" Jamais JOUÉE ")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_contain_text("jamais jouée")
    expect(page.get_by_text("Pas encore de score")).to_be_visible()
    assert_sound(page)


def test_the_daily_gives_its_times_in_the_visitors_zone_and_warns_of_its_end(site, visit):
    player = account()
    attempt = attempts.attempt_today(player, 2)
    page = visit(site, f"/daily/{attempt.deal.daily.day}/", player, timezone_id="Asia/Kolkata")
    expect(page.locator(".daily-felt time")).to_have_text("06:30")
    Game.objects.filter(pk=attempt.pk).update(deadline=timezone.now() + timedelta(minutes=8))
    page.goto(attempt.get_absolute_url())
    expect(page.locator(".toast")).to_contain_text("This attempt ends in")
