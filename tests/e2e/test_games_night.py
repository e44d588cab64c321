"""A family's evening: phones and laptops around a television, on plain HTTP."""

import json
import re

from playwright.sync_api import expect

from game.play import log
from game.races import lifecycle
from game.races.models import Race
from tests.e2e.race_page import PHONE, check_layout, expect_cards, heading
from tests.e2e.solo_table import button, expect_stored, press
from tests.races.staging import STOP
from tests.realtime.test_race_socket import faces_in
from tests.support.tables import ANIMATED
from tools.harness import winning
from tools.harness.chromium import UNTRUSTED_HOST
from tools.harness.players import let_time_pass, play

SPRINT = winning.to_runs(1)
# A round starts by itself as soon as everyone is there, and its deal has to be rigged before.
HOLD_THE_START = """window.WebSocket = class extends WebSocket {
  send(text) {
    if (JSON.parse(text).type !== "start") return super.send(text);
    window.letItStart = () => { window.letItStart = null; super.send(text); };
  }
};"""


def join(page, name):
    page.locator("#nickname").fill(name)
    page.keyboard.press("Enter")


def start_round(screen):
    """OK on the remote."""
    expect(screen.locator(".primary")).to_be_focused()
    screen.keyboard.press("Enter")
    screen.wait_for_function("() => window.letItStart")
    race = Race.objects.latest("pk")
    winning.rig(race.deal)
    screen.evaluate("letItStart()")
    expect(screen.locator(".screen-race")).to_be_visible()
    let_time_pass(race, lifecycle.COUNTDOWN)
    return race


def game_of(race, name):
    return log.games().get(seat__race=race, seat__nickname=name)


def expect_table(rows, *pages):
    cells = ".match-table li :is(.match-place, .race-name, .match-points)"
    for page in pages:
        expect(page.locator(cells)).to_have_text(" ".join(rows).split())


def test_four_browsers_and_a_big_screen_play_a_match_through_a_restart(new_site, visit):
    site = new_site(SPIDER_ALLOWED_HOSTS=f"{UNTRUSTED_HOST},127.0.0.1")
    on_the_network = {"base_url": f"http://{UNTRUSTED_HOST}:{site.port}"}
    screen = visit(site, "/races/", **ANIMATED, **on_the_network)
    assert screen.evaluate("isSecureContext") is False
    form = {"suits": 1, "rounds": 3, "goal": 1, "aside": "on"}
    form["csrfmiddlewaretoken"] = screen.locator("[name=csrfmiddlewaretoken]").first.input_value()
    post = "form => fetch('/races/', {method: 'POST', body: new URLSearchParams(form)})"
    room = screen.evaluate(f"{post}.then(response => response.url)", form)
    frames = []
    screen.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))
    screen.add_init_script(HOLD_THE_START)
    screen.goto(f"{room}tv/")
    link = "http://" + screen.locator(".screen-address").text_content()

    ann = visit(site, link)
    bob = visit(site, link, **PHONE)
    zoe = visit(site, link, locale="fr-FR", **PHONE)
    for count, (page, name) in enumerate([(ann, "Ann"), (bob, "Bob"), (zoe, "Zoé")], start=1):
        join(page, name)
        expect(screen.locator(".screen-names li")).to_have_count(count)
    expect(screen.locator(".screen-names .race-name")).to_have_text(["Ann", "Bob", "Zoé"])
    screen.wait_for_function("() => document.querySelector('main img').naturalWidth > 0")

    # Ann runs ahead, and the screen gives away none of the cards that she turns.
    race = start_round(screen)
    play(game_of(race, "Bob"), SPRINT[:20])
    leader = play(game_of(race, "Ann"), SPRINT[:-1])
    expect_cards(zoe)
    press(zoe, *SPRINT[:2])
    expect_stored(zoe, 2)
    hers = screen.locator(f"figure[data-seq='{leader.seq}']")
    expect(screen.locator("figure[data-seq='2']")).to_be_visible()
    expect(screen.locator(".screen-order .race-name")).to_have_text(["Ann", "Bob", "Zoé"])
    seen_by_all = log.state_of(game_of(race, "Zoé")).cards.seen
    expect(hers.locator("[data-card]")).to_have_count(
        len(leader.cards.board.face_up() & seen_by_all)
    )
    boards = [one["board"] for frame in frames for one in json.loads(frame).get("boards", ())]
    assert set().union(*map(faces_in, boards)) == seen_by_all < leader.cards.board.face_up()
    cy = visit(site, link)
    join(cy, "Cy")
    expect(cy.get_by_text("You are in the next round")).to_be_visible()
    play(game_of(race, "Ann"), SPRINT[-1:])
    for name in ("Bob", "Zoé"):
        play(game_of(race, name), [STOP])
    everyone = (screen, ann, bob, zoe, cy)
    expect_table(["1 Ann 4", "2 Bob 2", "3 Zoé 1"], *everyone)
    expect(heading(ann)).to_have_text("You won the round!")
    expect(bob.get_by_text("Waiting for the host to start the next round")).to_be_in_viewport()

    race = start_round(screen)
    for page in (ann, bob, zoe, cy):  # a race does not wait for those who never saw their table
        expect_cards(page)
    play(game_of(race, "Zoé"), SPRINT[:-1])
    site.kill()
    site.start()
    expect_stored(zoe, len(SPRINT) - 1)
    press(zoe, SPRINT[-1])
    expect(screen.locator(".screen-order li").first).to_contain_text("Finished in")
    for name, moves in (("Cy", 30), ("Bob", 20), ("Ann", 2)):
        play(game_of(race, name), [*SPRINT[:moves], STOP])
    expect_table(["1 Zoé 6", "2 Ann 5", "3 Bob 4", "4 Cy 3"], *everyone)

    race = start_round(screen)
    for name, moves in (("Zoé", SPRINT), ("Bob", SPRINT), ("Ann", [*SPRINT[:9], STOP])):
        play(game_of(race, name), moves)
    play(game_of(race, "Cy"), [STOP])
    expect(heading(screen)).to_have_text("Zoé guest wins the match")
    expect(heading(zoe)).to_have_text(re.compile("Vous avez gagné le match"))
    for page, place in ((bob, "2nd"), (ann, "3rd"), (cy, "4th")):
        expect(heading(page)).to_have_text(f"You came {place}")
    expect_table(["1 Zoé 11", "2 Bob 8", "3 Ann 7", "4 Cy 3"], *everyone)
    expect(screen.locator(".podium-steps .race-name")).to_have_text(["Zoé", "Bob", "Ann"])
    expect(screen.locator("[data-feat=first_run]")).to_contain_text("Quickest first run")
    check_layout(zoe)
    check_layout(screen)

    button(bob, "Play again").click()
    expect(heading(screen)).to_have_text("Round 1 of 3")
