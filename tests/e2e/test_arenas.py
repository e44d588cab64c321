"""An arena in browsers, from its form to its podium."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from game.arenas.models import Arena
from game.races import lifecycle
from game.races.models import Race
from tests.arenas.staging import RUN, STOP
from tests.e2e.race_page import PHONE, check_layout, expect_cards, figure, heading
from tests.e2e.solo_table import button
from tools.harness import winning
from tools.harness.arenas import arena_of
from tools.harness.players import account, game_in, let_time_pass, play
from tools.harness.processes import wait_until
from tools.harness.table import Seat

SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def join(page, name):
    page.locator("#nickname").fill(name)
    page.keyboard.press("Enter")
    expect(page.locator(".arena-turn, .live-race")).to_be_visible()


def next_duel(arena):
    """The duel, and its players by nickname."""
    under_way = Race.objects.filter(seats__pairing__entrant__arena=arena, ended_at=None)
    wait_until(under_way.exists, "a duel")
    race = under_way.first()
    return race, {seat.nickname: seat.player for seat in race.seats.all()}


def rows(page):
    return page.locator(".arena-standings :is(.race-name, .arena-points > [aria-hidden])")


def test_phones_a_latecomer_and_a_big_screen_agree_on_the_podium_across_a_restart(new_site, visit):
    site = new_site()
    ann = visit(site, "/arenas/")
    ann.get_by_label("Name of the arena").fill("Lunch <break>")
    button(ann, "Open the arena").click()
    arena = wait_until(Arena.objects.first, "the arena to open")
    screen = visit(site, f"{arena.path}tv/")
    bob = visit(site, arena.path, locale="fr-FR", **PHONE)
    check_layout(bob)
    join(ann, "Ann")
    join(bob, "Bob")

    race, players = next_duel(arena)
    for page in (ann, bob):
        expect(page.locator(".live-racing")).to_be_visible()
    site.kill()
    winning.rig(race.deal)
    let_time_pass(race, lifecycle.COUNTDOWN)
    site.start()
    cy = visit(site, arena.path, **PHONE)
    join(cy, "Cy")
    # Whoever waits for 20 seconds is given a bot, so Cy's wait is put off.
    waiting = arena.entrants.filter(nickname="Cy").exclude(present_until=None)
    later = timezone.now() + timedelta(hours=1)
    wait_until(lambda: waiting.update(free_since=later), "Cy to be there")
    for page in (ann, bob):  # the arena's socket comes back apart from the table's
        expect(figure(page, "place")).to_contain_text("/3")
    for page in (cy, screen):
        expect(page.locator(".arena-featured .live-board")).to_have_count(2)
    expect_cards(bob)
    check_layout(bob)
    check_layout(cy)
    play(game_in(race, players["Bob"]), RUN[:10])
    play(game_in(race, players["Ann"]), RUN[:-1])
    expect_cards(ann)
    table = Seat(ann)
    table.wait_for(len(RUN) - 1)
    button(ann, "Pause after this duel").click()
    expect(button(ann, "Pause after this duel")).to_have_attribute("aria-pressed", "true")
    table.type_action(RUN[-1])
    expect(ann.locator(".arena-outcome")).to_have_text("You beat Bob (guest)+2")
    check_layout(ann)

    arena.entrants.update(free_since=timezone.now() - timedelta(seconds=5))
    race, players = next_duel(arena)
    assert set(players) == {"Bob", "Cy"}
    expect(figure(cy, "place")).to_have_text("3rd/3")
    ann.get_by_label("Your message").fill("Go, Cy!")
    ann.keyboard.press("Enter")
    expect(ann.locator(".chat-line")).to_have_count(1)
    let_time_pass(race, lifecycle.COUNTDOWN)
    play(game_in(race, players["Cy"]), [["deal"]])
    ann.get_by_text("More", exact=True).click()
    button(ann, "Call off the arena").click()
    button(ann.get_by_role("dialog"), "Call off the arena").click()
    for page in (ann, bob, cy, screen):
        expect(rows(page)).to_have_text(["Ann", "2", "Cy", "1", "Bob", "0"])
        expect(page.locator(".podium-steps .race-name")).to_have_text(["Ann", "Cy"])
    expect(heading(ann)).to_have_text("You won the arena!")
    expect(bob.locator(".chat-line")).to_contain_text("Go, Cy!")
    check_layout(bob)


def test_a_hidden_page_is_not_paired_and_a_player_who_never_moves_is_paused(site, visit):
    ann, bob = account(), account()
    arena = arena_of(ann, ann, bob)
    there = arena.entrants.exclude(present_until=None)
    page = visit(site, arena.path, ann)
    wait_until(there.exists, "the page to be there")
    page.evaluate(SET_HIDDEN, True)
    wait_until(lambda: not there.exists(), "the page to be away")
    site.socket(f"/ws/arenas/{arena.code}/", bob)
    page.evaluate(SET_HIDDEN, False)
    race, _ = next_duel(arena)
    let_time_pass(race, timedelta(minutes=1))
    expect_cards(page)
    play(game_in(race, bob), [["deal"], STOP])
    let_time_pass(race, timedelta(minutes=3))
    expect(page.get_by_text("You made no move, so you are paused.")).to_be_visible()
