"""The whole game, from signing up to the leaderboard, in three browsers and one real server."""

from playwright.sync_api import expect

from game.engine.rules import legal_moves
from game.play import log
from game.races.models import Race
from tests.support.tables import PORTRAIT
from tools.harness import winning
from tools.harness.players import play
from tools.harness.table import Seat

FIRST_RUN, LAST_RUNS = 45, 107  # of winning.ACTIONS
_FACES = "cards => cards.map(card => card.dataset.card).sort()"


def sign_up(page, name):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill("eight legs, two decks")
    page.get_by_role("button", name="Create my account").click()
    page.wait_for_url("/")


def game_of(race, name):
    return log.games().get(seat__race=race, player__username=name)


def stored(race, name):
    return log.state_of(game_of(race, name))


def shown(scope):
    return scope.locator("[data-card]").evaluate_all(_FACES)


def face_up(state):
    board = state.cards.board
    return sorted(str(board.deck[card]) for index in range(10) for card in board.face_up_in(index))


def drag_through(seat, start, end):
    for seq, (kind, *move) in enumerate(winning.ACTIONS[start:end], start=start):
        seat.wait_for(seq)
        if kind == "deal":
            seat.tap_stock()
        else:
            seat.drag(*move)


def expect_watching(spectator, race, name, seq):
    seat = race.seats.get(player__username=name).pk
    board = spectator.locator(f".spectator-seat[data-seat='{seat}'][data-seq='{seq}']")
    faces = face_up(stored(race, name))
    expect(board.locator("[data-card]")).to_have_count(len(faces))
    assert shown(board) == faces


def test_two_friends_race_while_a_third_watches(new_site, visit):
    site = new_site()
    zoe = visit(site, "/accounts/signup/")
    max_ = visit(site, "/accounts/signup/", **PORTRAIT)
    sign_up(zoe, "Zoé")
    sign_up(max_, "Max")

    zoe.goto("/races/")
    zoe.get_by_role("radio", name="1 suit").check()
    zoe.get_by_role("button", name="Get a link to send").click()
    link = zoe.get_by_role("textbox", name="Invitation link").input_value()
    race = Race.objects.get()
    winning.rig(race.deal)

    max_.goto(link)
    max_.get_by_role("button", name="Join the race").click()
    spectator = visit(site, link)
    expect(spectator.locator(".lobby-seats li", has_text="Max")).to_be_visible()
    zoe.get_by_role("button", name="Start the race").click()

    # Zoé drags with a mouse, Max taps on a phone.
    hers, his = Seat(zoe), Seat(max_, touch=True)
    for page in (zoe, max_):
        expect(page.locator(".race-countdown")).to_have_count(0)
    assert shown(zoe) == shown(max_) == face_up(stored(race, "Zoé"))
    drag_through(hers, 0, 10)
    his.tap(his.point(next(legal_moves(stored(race, "Max").cards.board)).source))
    his.wait_for(1)
    his.tap_stock()
    his.wait_for(2)
    hers.wait_for(10)
    expect_watching(spectator, race, "Zoé", 10)
    expect_watching(spectator, race, "Max", 2)

    before = shown(zoe)
    zoe.reload()
    hers = Seat(zoe)
    assert shown(zoe) == before
    drag_through(hers, 10, 20)
    hers.wait_for(20)

    site.kill()
    site.start()
    assert (stored(race, "Zoé").seq, stored(race, "Max").seq) == (20, 2)
    his.tap_stock()
    his.wait_for(3)
    drag_through(hers, 20, 25)
    hers.wait_for(25)
    expect_watching(spectator, race, "Zoé", 25)
    expect_watching(spectator, race, "Max", 3)

    # She drags to complete her first run, then from a move onto an empty column to the win.
    play(game_of(race, "Zoé"), winning.ACTIONS[25 : FIRST_RUN - 1])
    drag_through(hers, FIRST_RUN - 1, FIRST_RUN)
    hers.wait_for(FIRST_RUN)
    play(game_of(race, "Zoé"), winning.ACTIONS[FIRST_RUN:LAST_RUNS])
    drag_through(hers, LAST_RUNS, None)
    expect(spectator.locator(".standings li[data-status=won]")).to_contain_text("Zoé")
    max_.get_by_role("button", name="Stop racing").click()
    max_.get_by_role("button", name="I’m stuck").click()
    for page, heading in ((zoe, "You won the race!"), (max_, "You came 2nd"), (spectator, "wins")):
        expect(page.get_by_role("heading", level=1)).to_contain_text(heading)
        expect(page.locator(".results-list li")).to_have_count(2)
        expect(page.locator(f"a[href$='seed={winning.SEED}']")).to_be_attached()

    spectator.goto("/leaderboards/")
    expect(spectator.locator(".standings tbody tr")).to_contain_text(["Zoé"])
