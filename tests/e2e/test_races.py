"""Races as several people live them, each in a browser of their own."""

import re
from datetime import timedelta

from django.db import transaction
from playwright.sync_api import expect

from game.accounts.guests import create_guest
from game.engine.actions import DealRow
from game.play.state import LogEntry
from game.protocol.play import Stop
from game.races import attendance, chat, lifecycle, lobby
from game.races.formats.quick import GATHERING
from game.races.matches import open_next_round
from game.races.models import Race
from tests.analysis.work import run_tasks
from tests.e2e.race_page import (
    FIRST_RUN,
    PHONE,
    check_layout,
    expect_briefly,
    expect_cards,
    figure,
    heading,
    skip_countdown,
)
from tests.e2e.solo_table import button, columns, expect_stored, press
from tests.races.staging import (
    STOP,
    age_lobby,
    finish,
    finished_race,
    finished_solo,
    seat_of,
    seated,
)
from tests.support.tables import ANIMATED
from tools.harness.players import account, game_in, let_time_pass, play, room, running_race
from tools.harness.processes import wait_until
from tools.harness.winning import ACTIONS, SEED

SIDEWAYS = {"width": 844, "height": 390}
HOSTILE = '<img src=x onerror="document.title=1"> %(name)s &amp; </script>'
ROOM_LINK = """window.WebSocket = class extends WebSocket {
  constructor(...address) {
    super(...address);
    if (this.url.includes("/games/") || !this.url.includes("/ws/races/")) return;
    window.cutRoom = () => { window.roomIsDown = true; this.close(); };
    if (window.roomIsDown) this.close();
  }
};"""
START_AT_ONCE = """new MutationObserver((_, watch) => {
  const start = [...document.querySelectorAll("button")].find(it => /Start the/.test(it.innerText));
  if (start) { watch.disconnect(); start.click(); }
}).observe(document, { childList: true, subtree: true });"""


def seconds_left(page):
    minutes, seconds = figure(page, "left").inner_text().split(":")
    return 60 * int(minutes) + int(seconds)


def say(page, text):
    page.get_by_label("Your message").fill(text)
    page.keyboard.press("Enter")
    expect(page.get_by_label("Your message")).to_have_value("")


def test_a_room_fills_by_code_and_its_chat_stays_text(site, visit):
    host = visit(site, "/races/", account("ann"))
    check_layout(host)
    host.locator("summary", has_text="More").click()
    expect(host.locator("input[name=seed]")).to_be_visible()
    host.get_by_role("radio", name="Rated").check()
    expect(host.locator("input[name=seed]")).to_be_hidden()
    host.get_by_role("radio", name="Whole game").check()
    button(host, "Get a link to send").click()
    expect(button(host, "Start the race")).to_be_disabled()
    host.wait_for_function("() => document.querySelector('.lobby-ways img').naturalWidth > 0")
    code = host.locator(".lobby-code").inner_text()

    guest = visit(site, "/races/AAAAAA/", **PHONE)
    check_layout(guest)
    guest.get_by_label("Room code").fill(code.lower())
    guest.keyboard.press("Enter")
    button(guest, "Join the race").click()
    button(guest, "I’m ready").click()
    expect(host.get_by_text("Everyone is ready.")).to_be_visible()

    say(guest, HOSTILE)
    expect(host.locator(".chat-text")).to_have_text([HOSTILE])
    check_layout(host)
    check_layout(guest)
    host.get_by_role("button", name="Mute or report").click()
    button(host, "Report and mute").click()
    say(guest, "still here")
    button(host, "Wow!").click()
    expect(host.locator(".chat-text")).to_have_text(["Wow!"])
    remarks = Race.objects.get(code=code.replace(" ", "")).remarks
    assert remarks.exclude(reported_at=None).get().text == HOSTILE
    button(host, "Unmute everyone here").click()
    expect(host.locator(".chat-text")).to_have_text([HOSTILE, "still here", "Wow!"])

    host.get_by_role("button", name="Options for Guest").click()
    button(host, "Remove from the room").click()
    expect(guest.get_by_text("The host has removed you")).to_be_visible()
    host.get_by_role("link", name="Leave the room").click()
    button(host, "Close the room").click()
    expect(heading(host)).to_have_text("Races")
    expect(heading(guest)).to_have_text("This room has closed")


def test_a_tab_too_many_says_why_once_and_no_toast_covers_it(new_site, visit):
    # A guest, since an account's page also opens a socket for challenges.
    site, host = new_site(SPIDER_SOCKETS_PER_PLAYER="1"), create_guest()
    race = room(host)
    first = visit(site, f"/races/{race.code}/", host, **PHONE)
    expect(first.locator("[data-connection=open]")).to_be_attached()
    extra = first.context.new_page()
    extra.goto(first.url)
    expect(button(extra, "Reload")).to_be_visible()
    assert extra.get_by_text("Too many connections").count() == 1

    extra.get_by_label("Your message").fill("hello")
    extra.keyboard.press("Enter")
    expect(extra.locator(".toast")).to_have_text("Not sent: there is no connection.")
    expect(button(extra, "Reload")).to_be_in_viewport()
    banner = extra.locator(".connection .notice").bounding_box()
    assert extra.locator(".toast").bounding_box()["y"] >= banner["y"] + banner["height"]


def test_a_tap_before_the_room_has_connected_counts_once_it_has(site, visit):
    ann = account("ann")
    race = room(ann, account("bob"))
    page = visit(site, "/robots.txt", ann)
    page.add_init_script(START_AT_ONCE)
    page.goto(f"/races/{race.code}/")
    skip_countdown(race)
    expect_cards(page)


def test_a_racer_is_told_when_only_the_rooms_connection_is_down(site, visit):
    ann = account("ann")
    race = running_race(ann, account("bob"))
    page = visit(site, "/robots.txt", ann)
    page.add_init_script(ROOM_LINK)
    page.goto(f"/races/{race.code}/")
    expect(page.locator(".game-table [data-connection=open]")).to_be_attached()
    page.evaluate("cutRoom()")
    press(page, ACTIONS[0])
    expect_stored(page, 1)
    expect(page.get_by_text("Connection lost. Reconnecting…")).to_be_visible()
    page.evaluate("roomIsDown = false")
    expect(page.get_by_text("Connection lost")).to_be_hidden()
    expect(figure(page, "moves")).to_have_text("1")


def test_a_friendly_race_from_the_countdown_to_the_rematch(site, visit):
    ann, bob, cy = account("ann"), account("bob"), account("cy")
    race = room(ann, bob, cy, public=True)
    racer = visit(site, race.get_absolute_url(), ann, **ANIMATED)
    button(racer, "Start the race").click()
    expect_cards(racer)
    lifecycle.note_arrival(game_in(race, cy))
    fan = visit(site, "/watch/", account("fan"), **PHONE)
    check_layout(fan)
    fan.locator(f"a.listed[href='{race.get_absolute_url()}']").click()
    expect(figure(racer, "viewers")).to_have_text("1")

    say(racer, "12 d")  # typed in the chat, these keys move no card
    racer.get_by_label("Your message").blur()
    press(racer, *ACTIONS[:2])
    expect_stored(racer, 2)
    expect(
        fan.locator(f".spectator-seat[data-seat='{seat_of(race, ann)}'][data-seq='2']")
    ).to_be_visible()
    expect(racer.locator(".live-status")).to_contain_text("ahead of")

    table, left = columns(racer), seconds_left(racer)
    racer.reload()
    expect_stored(racer, 2)
    expect(figure(racer, "moves")).to_have_text("2")
    assert columns(racer) == table
    assert left - 120 < seconds_left(racer) <= left

    say(fan, "try the third column")
    with expect_briefly(racer, ".race-notice", f"{bob} completes run 1 of 8"):
        play(game_in(race, bob), ACTIONS[:FIRST_RUN])
    expect(racer.locator(".live-status")).to_have_text(f"{bob} is 1 run ahead")
    expect(figure(racer, "place")).to_have_text("2nd/3")
    expect(racer.locator(".chat-text")).to_have_text(["12 d"])
    check_layout(racer)
    check_layout(fan)
    button(fan, "Follow the leader").click()
    expect(fan.locator(".spectator-seat .race-name")).to_have_text([bob.username])
    fan.locator(".standings").get_by_role("button", name=cy.username).click()
    expect(fan.locator(".spectator-seat [data-card]")).to_have_count(10)

    play(game_in(race, bob), ACTIONS[FIRST_RUN:])
    expect(racer.locator(".live-status")).to_contain_text(f"{bob} has won")
    button(racer, "Stop racing").click()
    button(racer, "I’m stuck").click()
    expect(racer.locator(".spectator-seat[data-seq]")).to_have_count(3)
    expect(racer.locator(".chat-text")).to_have_text(["12 d", "try the third column"])

    play(game_in(race, cy), [STOP])
    expect(heading(racer)).to_have_text("You came 2nd")
    expect(heading(fan)).to_have_text(f"{bob} wins")
    expect(fan.locator(".podium-steps .race-name")).to_have_text([bob.username, ann.username])
    expect(fan.locator("[data-feat=first_run] .race-name")).to_have_text(bob.username)
    fan.get_by_text("Full results").click()
    expect(fan.locator(".results-reason")).to_have_text(
        ["Cleared the table", f"{bob} cleared the table", re.compile(f"{ann} is .* ahead")]
    )
    expect(fan.locator(".results-splits td")).to_have_text([re.compile(r"\d:\d\d")] * 8)
    expect(fan.locator(".race-chart polyline")).to_have_count(3)
    check_layout(fan)
    fan.get_by_role("button", name="Fair shuffle").click()
    expect(fan.locator(".fingerprint code").last).to_have_text(SEED)

    button(racer, "Rematch").click()
    button(fan, "Join the race").click()
    expect(racer.locator(".lobby-seats .race-name")).to_have_text([ann.username, re.compile("fan")])


def test_a_rated_race_on_a_french_phone_delays_its_tables_in_the_stands(site, visit):
    ann, bob = account("ann"), account("bob")
    race = running_race(ann, bob, rated=True)
    racer = visit(site, race.get_absolute_url(), ann, locale="fr-FR", **PHONE)
    fan = visit(site, race.get_absolute_url())
    expect_cards(racer)
    play(game_in(race, bob), [["deal"]])
    leader = fan.locator(f".spectator-seat[data-seat='{seat_of(race, bob)}']")
    expect(leader).to_contain_text("Table is 1 move behind")
    expect(leader.locator("[data-card]")).to_have_count(10)
    press(racer, ["deal"])
    expect(leader.locator("[data-card]")).to_have_count(20)
    expect(leader).to_contain_text("Up to date")

    check_layout(racer)
    racer.set_viewport_size(SIDEWAYS)
    check_layout(racer)
    button(racer, "Classement et discussion").click()
    expect(racer.get_by_role("textbox")).to_have_count(0)
    racer.get_by_role("dialog").get_by_role("button", name="Bien joué").click()
    expect(fan.locator(".chat-text")).to_have_text(["Well played!"])
    racer.keyboard.press("Escape")

    play(game_in(race, bob), [STOP])
    button(racer, "Arrêter la course").click()
    button(racer, "Déclarer forfait").click()
    racer.get_by_role("dialog", name="forfait").get_by_role("button", name="forfait").click()
    expect(heading(racer)).to_have_text("Vous terminez 2e")
    expect(figure(racer, "rating")).to_have_text(
        [re.compile(r"\(−\d+\)")] * 2
    )  # her own, then the list

    fan.get_by_text("Full results").click()
    tables = fan.get_by_role("main").get_by_role("link", name="Leaderboards")
    expect(tables).to_have_attribute("href", "/leaderboards/?suits=1&games=all")
    fan.get_by_role("link", name="Watch the replay").click()
    expect(fan.locator(".replay-label")).to_have_text([f"1. {bob}", f"2. {ann}"])
    fan.keyboard.press("End")
    expect(fan.locator("[data-card]")).to_have_count(40)
    button(fan, "Racers").click()
    check_layout(fan)
    fan.get_by_role("checkbox", name=bob.username).uncheck()
    button(fan, "Show these boards").click()
    expect(fan.locator(".replay-board")).to_have_count(1)


def test_a_lone_quick_racer_is_offered_a_way_to_play_until_a_rival_comes(new_site, visit):
    site = new_site()
    finished_solo(account())
    first = visit(site, "/")
    first.get_by_role("button", name="1 suit").click()
    second = visit(site, "/", **PHONE)
    check_layout(second)
    for offer in ("Race a player’s ghost", "Zigzag Easy", "Play solo while you wait"):
        expect(button(first, offer)).to_be_visible()
    check_layout(first)

    second.get_by_role("button", name="1 suit").click()
    expect(first.locator(".lobby-offer")).to_have_count(0)
    age_lobby(Race.objects.get(), GATHERING)
    skip_countdown(Race.objects.get())
    expect_cards(first)
    expect_cards(second)
    assert columns(first) == columns(second)


def test_a_friend_who_is_sent_beat_my_run_races_the_ghost(site, visit):
    ann = account("ann")
    friend = visit(site, f"{finished_solo(ann).get_absolute_url()}race/")
    expect(friend.get_by_label("Link to this ghost race")).to_have_value(friend.url)
    check_layout(friend)
    button(friend, "Start the race").click()
    races = Race.objects.filter(seats__ghost__player=ann)
    wait_until(races.exists, "the race to open")
    skip_countdown(race := races.get())
    expect_cards(friend)
    let_time_pass(race, timedelta(minutes=1))  # only now, since opening the table resets the clock
    expect(friend.locator(".standings [data-status=won]")).to_contain_text(f"Ghost of {ann}")
    play(race.seats.first().game, ACTIONS)
    expect(heading(friend)).to_have_text("You came 2nd")
    expect(friend.locator(".results-splits td")).to_have_count(16)
    expect(button(friend, "Race this ghost again")).to_be_visible()
    check_layout(friend)


def test_a_bot_is_labelled_as_one_and_comes_back_for_the_rematch(site, visit, monkeypatch):
    # How bots play is tested with the solver, which takes a while to compile.
    game = [LogEntry("deal", DealRow(), 900), LogEntry("stop", Stop(), 2000)]
    monkeypatch.setattr("game.analysis.bots.play_ahead", lambda deal, bot: game)
    ann = account("ann")
    race = room(ann)
    host = visit(site, race.get_absolute_url(), ann)
    names = host.locator(".lobby-seats .race-name")
    button(host, "Add a bot").click()
    with host.expect_response("**/bots/"):
        host.get_by_role("button", name="Domino").click()
    run_tasks()
    expect(names).to_have_text([ann.username, "Domino"])
    lobby.start(race.pk, ann.pk)
    let_time_pass(race, lifecycle.COUNTDOWN)
    play(game_in(race, ann), [["forfeit"]])
    expect(host.locator(".results-list [data-place='1']")).to_contain_text("Domino")

    button(host, "Rematch").click()
    expect(names.first).to_have_text(ann.username)
    run_tasks()
    expect(names).to_have_text([ann.username, "Domino"])

    button(host, "Add a bot").click()
    expect(host.get_by_role("dialog").get_by_role("button", name="Domino")).to_be_disabled()
    with host.expect_response("**/bots/"):
        host.get_by_role("button", name="Turbo").click()
    expect(button(host, "Start the race")).to_be_disabled()
    run_tasks()
    expect(button(host, "Start the race")).to_be_enabled()


def test_a_racer_who_stays_with_the_results_is_not_raced_in_their_absence(site, visit):
    ann, bob = account("ann"), account("bob")
    race = finished_race(ann, bob, rated=True)
    reader = visit(site, race.get_absolute_url(), bob)
    wait_until(lambda: attendance.count(race).seats, "the reader to be counted")
    # The offer lasts a few seconds, which a busy machine could spend finding the button.
    reader.evaluate("""() => new MutationObserver(
        () => document.querySelector('.results-following button')?.click()
    ).observe(document.body, {childList: true, subtree: true})""")
    with transaction.atomic():
        rematch = open_next_round(race.pk, ann.pk)
        assert seated(rematch) == [ann, bob]
    wait_until(lambda: seated(rematch) == [ann], "the seat to be given up")
    button(reader, "Join the rematch").click()
    expect(reader.locator(".lobby-seats .race-name")).to_have_text([ann.username, bob.username])
    expect(reader.locator(".lobby-seats li").first).to_contain_text("1 win")


def test_a_line_is_sent_once_and_a_draft_outlives_the_start_and_the_end(site, visit):
    ann, bob = account("ann"), account("bob")
    race = room(ann, bob)
    page = visit(site, race.get_absolute_url(), bob)
    field = page.get_by_label("Your message")
    expect(page.locator("[data-connection=open]")).to_be_attached()
    field.fill("once")
    field.evaluate("({form}) => { form.requestSubmit(); form.requestSubmit(); }")
    expect(field).to_have_value("")
    button(page, "Wow!").dblclick()
    say(page, "last")
    expect(page.locator(".chat-text")).to_have_text(["once", "Wow!", "last"])
    chat.remove(race.remarks.filter(text="once"))
    expect(page.locator(".chat-text")).to_have_text(["Wow!", "last"])

    field.fill("good l")
    lobby.start(race.pk, ann.pk)
    skip_countdown(race)
    expect_cards(page)
    page.keyboard.type("uck")
    for player in (ann, bob):
        play(game_in(race, player), [STOP])
    expect(heading(page)).to_have_text("Nobody won")
    expect(field).to_have_value("good luck")
    expect(page.get_by_text("Can you beat me?")).to_have_count(0)


def test_an_account_is_told_before_and_after_that_a_guest_moves_no_rating(site, visit):
    ann, guest = account("ann"), create_guest()
    race = room(guest, ann, rated=True)
    page = visit(site, race.get_absolute_url(), ann)
    expect(page.get_by_text("ratings will not change")).to_be_visible()
    lobby.set_ready(race.pk, ann.pk, True)
    lobby.start(race.pk, guest.pk)
    let_time_pass(race, lifecycle.COUNTDOWN)
    finish(race, ann)
    expect(heading(page)).to_have_text("You won the race!")
    expect(page.get_by_text("ratings will not change")).to_be_visible()


def test_a_board_picked_on_a_phone_comes_into_view(site, visit):
    race = running_race(*(account() for _ in range(6)))
    page = visit(site, race.get_absolute_url(), **PHONE)
    page.locator(".standings button").last.click()
    expect(page.locator(".live-board")).to_have_count(1)
    expect(page.locator(".live-board")).to_be_in_viewport(ratio=0.9)


def test_your_rooms_leave_most_of_a_french_phones_width_to_the_names(site, visit):
    ann = account("ann")
    room(ann, account("Maximilien"), account("Bernadette"))
    page = visit(site, "/races/", ann, locale="fr-FR", **PHONE)
    assert page.locator(".your-room > div").bounding_box()["width"] > 180
    check_layout(page)
