import re
from datetime import timedelta

from playwright.sync_api import expect

from game.engine.positions import Position
from game.play import dealing, starting
from tests.e2e.solo_table import (
    button,
    choose_and_confirm,
    columns,
    expect_stored,
    from_menu,
    press,
)
from tests.support.accessibility import serious_violations
from tests.support.tables import ANIMATED, LANDSCAPE, PORTRAIT, catch_up, sit_down
from tools.harness.players import account, play, solo_game
from tools.harness.winning import ACTIONS, SEED

OVERFLOWING = """() => [...document.querySelectorAll("html, .site-header, .site-nav")]
    .filter((part) => part.scrollWidth > part.clientWidth || part.scrollHeight > innerHeight)
    .map((part) => [part.tagName, part.scrollWidth - part.clientWidth])"""


def test_a_newcomer_types_a_seed_takes_hints_pauses_and_restarts(site, visit):
    page = visit(site)
    assert serious_violations(page) == []
    page.get_by_role("link", name="Play now").click()
    expect(page.locator("[data-card]")).to_have_count(10)

    button(page, "New game").click()
    page.locator(".new-game summary").click()
    page.get_by_label("Name a deal").fill(SEED.upper())
    assert serious_violations(page) == []
    with page.expect_navigation():
        button(page, "Deal the cards").click()
    expect_stored(page, 0)
    opening = columns(page)
    press(page, ACTIONS[0])
    expect_stored(page, 1)
    button(page, "Undo").click()
    expect_stored(page, 2)
    assert columns(page) == opening
    button(page, "Redo").click()
    expect_stored(page, 3)
    expect(page.locator("[data-figure=score]")).to_have_text("497")

    # Asking again shows the next hint, and adds nothing to the log.
    button(page, "Hint").click()
    hint = page.get_by_role("log").get_by_text("Hint:").last
    first = hint.text_content()
    assert first.endswith(page.locator(".board-note", has_text="To ").inner_text())
    button(page, "Hint").click()
    expect(hint).not_to_have_text(first)
    expect_stored(page, 4)

    button(page, "Pause").click()
    expect_stored(page, 5)
    page.reload()
    expect(page.get_by_text("Paused")).to_be_visible()
    expect(page.locator("[data-card]")).to_have_count(0)
    page.locator(".board-cover").get_by_role("button", name="Resume").click()
    expect(page.locator("[data-card]")).to_have_count(11)

    with page.expect_navigation():
        choose_and_confirm(page, "Restart")
    expect_stored(page, 0)
    assert columns(page) == opening


def test_a_certain_win_is_finished_in_one_click_and_sets_a_best_while_a_friend_watches(site, visit):
    player = account()
    play(solo_game(player), [*ACTIONS[:-1], *[["undo"], ["redo"]] * 5, ACTIONS[-1]])
    game = solo_game(player)
    play(game, ACTIONS[:-2])
    page = visit(site, "/play/", player)
    friend = visit(site, game.get_absolute_url())
    expect(friend.get_by_role("heading", level=1)).to_contain_text(player.username)
    expect(button(friend, "Undo")).to_have_count(0)

    button(page, "Finish the game").click()
    result = page.get_by_role("dialog", name="You won!")
    expect(result.locator(".news")).to_contain_text("Fewest moves yet")
    expect(result.locator("#result :is(a, button)")).to_have_count(2)
    expect(page).to_have_url(re.compile(game.public_id))
    assert serious_violations(page) == []
    expect(friend.get_by_role("dialog", name="Game won")).to_contain_text("115 moves")
    expect(friend.locator(".news")).to_have_count(0)

    with page.expect_navigation():
        result.get_by_role("button", name="Play again").click()
    expect(page.locator("[data-card]")).to_have_count(10)


# When the result opens: how many cards are spread out, and how many are still in flight.
AT_THE_RESULT = """new Promise((resolve) => new MutationObserver(() => {
  const cards = [...document.querySelectorAll(".board-cards > .playing-card")];
  const shown = cards.filter((card) => card.checkVisibility({ visibilityProperty: true }));
  resolve([shown.length, cards.filter((card) => card.getAnimations().length).length]);
}).observe(document.body, { subtree: true, attributeFilter: ["open"] }))"""
NO_CARD_IS_COVERED = """() => {
  const sheet = document.querySelector("dialog").getBoundingClientRect();
  return [...document.querySelectorAll(".board-cards > .playing-card")].every((card) => {
    const { right, bottom } = card.getBoundingClientRect();
    return right <= sheet.left + 12 || bottom <= sheet.top + 12;
  });
}"""


def test_a_slow_celebration_ends_before_the_result_and_then_makes_room_for_it(site, visit):
    player = account()
    player.preferences = {"animation": "slow"}
    player.save()
    play(solo_game(player), ACTIONS[:-1])
    page = visit(site, "/play/", player, **PORTRAIT, **ANIMATED)
    expect_stored(page, len(ACTIONS) - 1)
    page.evaluate(f"() => {{ window.atTheResult = {AT_THE_RESULT} }}")
    press(page, ACTIONS[-1])
    assert page.evaluate("window.atTheResult") == [104, 0]
    expect(page.get_by_role("dialog", name="You won!")).to_contain_text("First win")
    for phone in (PORTRAIT, LANDSCAPE):
        page.set_viewport_size(phone["viewport"])
        page.wait_for_function(NO_CARD_IS_COVERED)
        expect(button(page, "Play again")).to_be_in_viewport(ratio=1)


def test_a_dead_end_is_announced_and_ends_the_game_only_when_told(site, visit):
    player = account()
    odd, even = (list(ranks) for ranks in ("A3579JK", "2468TQ"))
    piles = [[*even, *odd], [*odd[1:], *even, "A"]]
    cards = [f"{rank}S" for pile in piles for rank in pile]
    tops = [card for card in cards if card[0] in "A357K"]
    under = [card for card in cards if card not in tops]
    position = Position([[*under, tops[0]], *([top] for top in tops[1:])], [16] + [0] * 9, [])
    game = starting.start_practice(player, dealing.typed_deal("x", 1), position.board(1))
    page = visit(site, "/play/", player)
    expect(page.get_by_text("No moves left")).to_be_visible()
    expect(button(page, "Restart")).to_be_visible()
    assert serious_violations(page) == []
    assert starting.unfinished_solos(player).first() == game
    button(page, "End the game").click()
    page.get_by_role("dialog").get_by_role("button", name="End the game").click()
    expect(page.get_by_role("dialog", name="Game over")).to_contain_text("6 runs of 8")


def test_ending_a_game_says_whether_it_will_count(site, visit):
    player = account()
    game = solo_game(player)
    for actions, words in (([], "it will not count"), ([["deal"]], "It counts as played")):
        play(game, actions)
        page = visit(site, "/play/", player)
        from_menu(page, "End the game")
        expect(page.get_by_role("dialog")).to_contain_text(words)


def test_a_dead_end_with_a_pointless_move_does_not_deny_it(site, visit):
    page = sit_down(visit, site, "9S 8S", "9H").page
    expect(page.get_by_text("No useful move")).to_be_visible()


def test_sharing_a_ranked_deal_makes_it_practice_and_gives_a_friend_the_same_cards(site, visit):
    player = account()
    page = visit(site, "/play/", player, permissions=["clipboard-read"])
    from_menu(page, "Share")
    expect(page.get_by_text("would become practice")).to_be_visible()
    button(page, "Show the link now").click()
    link = page.get_by_label("Challenge link").input_value()
    expect(page.get_by_text("The link gives its opening")).to_have_count(0)

    # As over plain HTTP, where the page has no clipboard API.
    page.evaluate("window.clipboard = navigator.clipboard; delete Navigator.prototype.clipboard")
    button(page.locator("section", has_text="Challenge a friend").last, "Copy").click()
    expect(button(page, "Copied")).to_be_visible()
    assert page.evaluate("clipboard.readText()") == link
    page.keyboard.press("Escape")
    button(page, "This game").click()
    expect(page.locator("#about-game")).to_contain_text("just for practice")

    friend = visit(site, link, color_scheme="dark")
    assert serious_violations(friend) == []
    button(friend, "Play this deal").click()
    expect_stored(friend, 0)
    assert columns(friend) == columns(page)


def test_a_deal_that_the_hint_advises_is_not_questioned(site, visit):
    player = account()
    player.preferences = {"warn_before_deal": True}
    player.save()
    starting.start_practice(player, dealing.typed_deal("s5", 1))  # two moves, and the deal
    page = visit(site, "/play/", player)
    expect_stored(page, 0)
    page.keyboard.press("h")
    expect_stored(page, 1)
    page.keyboard.press("d")
    page.get_by_role("dialog", name="Deal now?").get_by_role("button", name="Cancel").click()

    page.keyboard.press("h")
    page.keyboard.press("h")
    expect(page.get_by_role("log")).to_contain_text("Hint: deal from the stock.")
    page.keyboard.press("d")
    expect_stored(page, 2)


def test_a_french_phone_loads_little_and_its_settings_apply_at_once(site, visit):
    player = account()
    solo_game(player)
    page = visit(site, "/robots.txt", player, locale="fr-FR", **PORTRAIT)
    fetched = []
    page.on("requestfinished", lambda request: fetched.append(request))
    page.goto("/play/")
    expect(page.locator("[data-connection=open]")).to_be_attached()
    sizes = [request.sizes() for request in fetched]
    assert all(request.url.startswith(site.url) for request in fetched)
    assert any(request.url.endswith("/play/") for request in fetched)
    assert sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes) <= 90_000

    button(page, "Cette partie").tap()
    button(page, "Réglages").tap()
    page.get_by_label("Sombre").check()
    page.get_by_text("Plus", exact=True).tap()
    page.get_by_label("Demander avant de piocher").check()
    page.get_by_label("Masquer le chronomètre").check()
    expect(page.locator("[data-figure=time]")).to_have_count(0)
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert serious_violations(page) == []
    with page.expect_navigation():
        page.get_by_label("English").click()

    page.locator(".board-stock").tap()
    expect(page.get_by_role("dialog", name="Deal now?")).to_be_visible()
    expect_stored(page, 0)
    button(page, "Deal anyway").tap()
    expect_stored(page, 1)
    page.get_by_label("Menu").tap()
    page.locator(".nav-account").tap()
    page.get_by_role("link", name="Settings").tap()
    expect(page.get_by_label("Hide the timer")).to_be_checked()
    assert serious_violations(page) == []


def test_the_table_and_its_header_fit_every_window_in_french_with_a_long_name(site, visit):
    game = solo_game(account("W" * 20))
    game.started_at -= timedelta(hours=12)
    game.save()
    page = visit(site, "/play/", game.player, locale="fr-FR")
    expect_stored(page, 0)
    faults = {}
    for width in (320, 360, 740, 844, 960, 1216, 1380, 1440, 1600, 1792):
        page.set_viewport_size({"width": width, "height": 640})
        catch_up(page)
        if overflowing := page.evaluate(OVERFLOWING):
            faults[width] = overflowing
    assert faults == {}
