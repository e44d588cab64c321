from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from game.clubs.models import Club


def test_guests_in_two_zones_found_a_club_plan_a_match_and_run_its_deal(site, visit):
    anna = visit(site, "/clubs/", timezone_id="Asia/Tokyo")
    anna.get_by_label("Name of the club").fill("Far apart")
    anna.get_by_label("Your name").fill("Anna")
    anna.get_by_role("button", name="Start the club").click()
    link = anna.get_by_label("The club’s link").input_value()
    assert Club.objects.filter(name="Far apart").latest("pk").zone == "Asia/Tokyo"
    anna.get_by_role("link", name="Start or plan a match").click()
    anna.get_by_label("When").fill(f"{timezone.localdate() + timedelta(days=2)}T21:00")
    anna.get_by_role("button", name="Start or plan the match").click()
    expect(anna.get_by_role("link", name="Add to calendar")).to_be_visible()

    ben = visit(site, link, timezone_id="Asia/Kolkata", viewport={"width": 360, "height": 640})
    ben.get_by_label("Your name").fill("Ben")
    ben.get_by_role("button", name="Join the club").click()
    expect(ben.get_by_role("listitem").filter(has_text="Sprint match")).to_contain_text("17:30")
    ben.get_by_role("button", name="Start my attempt").click()
    expect(ben.locator(".race-room")).to_have_attribute("data-stage", "racing")
    anna.reload()
    expect(anna.get_by_text("1 member has played it.")).to_be_visible()
