"""A real game, opened in a browser at a position written as a diagram."""

from collections import Counter

from game.engine.cards import pack
from game.engine.positions import Position
from game.play import dealing, starting
from tools.harness.players import account
from tools.harness.table import Seat

ANIMATED = {"reduced_motion": "no-preference"}
SMALL = {"viewport": {"width": 640, "height": 400}}  # cheap to draw, for a long game
PORTRAIT = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LANDSCAPE = {**PORTRAIT, "viewport": {"width": 844, "height": 390}}

# The cards, or else the empty columns, that lie exactly under a light of each kind.
LIT = """() => {
  const corner = element => {
    const { x, y, width } = element.getBoundingClientRect();
    return width > 0 && x >= 0 ? `${Math.round(x)} ${Math.round(y)}` : null;
  };
  const all = selector => [...document.querySelectorAll(selector)];
  const names = new Map([
    ...all(".board-slot-column").map((slot, index) => [corner(slot), `column ${index + 1}`]),
    ...all("[data-card]").map(card => [corner(card), card.dataset.card]),
  ]);
  const under = selector => all(selector).map(corner).filter(Boolean).map(at => names.get(at));
  return { aim: under(".board-aim"), ring: under(".board-ring") };
}"""
# Cards that end under others are put away by a timer, some time after they land.
AT_REST = """() =>
  document.getAnimations().length === 0 && !document.querySelector(".is-buried:not([hidden])")"""
TWO_FRAMES = """async () => {
  for (const _ of [1, 2]) await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
}"""


def position(columns, stock):
    """Two suits. The cards not named fill the missing columns, face down under Kings."""
    parts = [column.rpartition("|") for column in columns]
    piles = [(hidden.split(), shown.split()) for hidden, _, shown in parts]
    named = [card for hidden, shown in piles for card in hidden + shown] + stock.split()
    spare = sorted((Counter(map(str, pack(2))) - Counter(named)).elements(), key=lambda c: "K" in c)
    fillers = 10 - len(piles)
    shown_on_fillers = [spare.pop() for _ in range(fillers)]
    piles += [(spare[index::fillers], [card]) for index, card in enumerate(shown_on_fillers)]
    face_down = [len(hidden) for hidden, _ in piles]
    return Position([hidden + shown for hidden, shown in piles], face_down, stock.split())


def sit_down(visit, site, *columns, stock="", **options):
    player = account()
    starting.start_practice(player, dealing.typed_deal("x", 2), position(columns, stock).board(2))
    page = visit(site, "/play/", player, **options)
    # The socket's first message draws the table again, and its buttons are placed a frame late.
    page.wait_for_selector("[data-connection=open]", state="attached")
    catch_up(page)
    return Seat(page, touch=options.get("has_touch", False))


def catch_up(page):
    """Waits for what the page puts off: a play waits a frame, and its labels another."""
    page.evaluate(TWO_FRAMES)


def come_to_rest(page):
    catch_up(page)
    page.wait_for_function(AT_REST)
    catch_up(page)


def lit(page):
    come_to_rest(page)
    return page.evaluate(LIT)
