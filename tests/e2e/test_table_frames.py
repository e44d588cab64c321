"""What the frame of an input holds. How long it takes is for `scripts/bench table` to say."""

from tests.support.tables import ANIMATED, come_to_rest, lit, sit_down

ROW = "AH 2H 3H 4H 5H 6H 7H 8H 9H TH"

# For each input of these types, notes what has changed on the table by the time its frame begins.
WATCH = """types => {
  const parts = [...document.querySelectorAll(".board-cards *")];
  const look = part => {
    const copy = part.cloneNode();
    copy.style.translate = "";
    return copy.outerHTML.replace(' style=""', "") + part.childElementCount;
  };
  window.framesSeen = [];
  for (const type of types) {
    addEventListener(type, () => {
      const before = parts.map(part => [part.style.translate, look(part)]);
      const { seq } = document.querySelector(".game-table").dataset;
      // On a busy machine the page gives up on a late frame after 100 ms, so look before that.
      new Promise(due => {
        requestAnimationFrame(due);
        setTimeout(due, 50);
      }).then(() => framesSeen.push({
        moved: parts
          .filter((part, index) => part.dataset.card && part.style.translate !== before[index][0])
          .map(card => card.dataset.card).sort().join(" "),
        repainted: parts.filter((part, index) => look(part) !== before[index][1]).length,
        sent: document.querySelector(".game-table").dataset.seq !== seq,
      }));
    }, { capture: true });
  }
}"""


def frame_of(page, act):
    come_to_rest(page)
    act()
    come_to_rest(page)
    return page.evaluate("framesSeen.splice(0).at(-1)")


def only_moves(cards):
    return {"moved": cards, "repainted": 0, "sent": False}


def test_a_key_moves_its_cards_in_its_own_frame_and_repaints_nothing(site, visit):
    seat = sit_down(visit, site, "QH 8S 7S", "9S", "8H", stock=ROW, **ANIMATED)
    page = seat.page
    page.evaluate(WATCH, ["keydown"])
    assert frame_of(page, lambda: seat.key("1")) == only_moves("7S 8S")
    assert lit(page) == {"aim": [], "ring": ["9S", "8H"]}
    assert frame_of(page, lambda: seat.key("ArrowDown")) == only_moves("8S")
    assert lit(page) == {"aim": [], "ring": ["8H"]}
    assert frame_of(page, lambda: seat.key("3")) == only_moves("7S")
    assert lit(page) == {"aim": [], "ring": []}
    for seq, (key, column) in enumerate((("u", 0), ("r", 2)), 1):
        seat.wait_for(seq)
        assert frame_of(page, lambda key=key: seat.key(key)) == only_moves("7S")
        assert seat.faces(column)[-1] == "7S"
    seat.wait_for(3)


def test_a_tap_and_each_step_of_a_drag_repaint_nothing(site, visit):
    seat = sit_down(visit, site, "QH 8S 7S", "9S", "9H", **ANIMATED)
    page = seat.page
    page.evaluate(WATCH, ["pointermove", "pointerup"])
    seat.press(seat.point(0, 2))
    assert lit(page) == {"aim": [], "ring": []}
    for column, aim, ring in ((1, "9S", "9H"), (2, "9H", "9S")):
        end = seat.point(column)
        assert frame_of(page, lambda end=end: seat.slide(end)) == only_moves("7S 8S")
        assert lit(page) == {"aim": [aim], "ring": [ring]}
    assert frame_of(page, seat.lift) == only_moves("7S 8S")
    seat.wait_for(1)

    seat.press(seat.point(2, 2))
    assert frame_of(page, seat.lift) == only_moves("7S 8S")
    seat.wait_for(2)
    assert seat.faces(1) == ["9S", "8S", "7S"]


def test_a_deal_and_a_completed_run_are_undone_and_redone(site, visit):
    run = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"
    seat = sit_down(visit, site, "QH AS", f"JH {run}", stock=ROW, **ANIMATED)
    seat.type_action(["move", 0, 1, 1])
    seat.wait_for(1)
    seat.type_action(["deal"])
    seat.wait_for(2)
    dealt, gathered = [["QH", "AH"], ["JH", "2H"]], [["QH"], ["JH"]]
    steps = (("u", gathered), ("u", [["QH", "AS"], ["JH", *run.split()]]), ("r", gathered))
    for seq, (key, columns) in enumerate((*steps, ("r", dealt)), 3):
        seat.key(key)
        seat.wait_for(seq)
        assert [seat.faces(0), seat.faces(1)] == columns


def test_a_drag_lights_its_own_targets_after_a_key_took_other_cards(site, visit):
    seat = sit_down(visit, site, "QH 5S", "8S", "6H", "9H", **ANIMATED)
    seat.press(seat.point(0))
    seat.key("2")
    assert lit(seat.page) == {"aim": [], "ring": ["9H"]}
    seat.slide(seat.point(2))
    assert lit(seat.page) == {"aim": ["6H"], "ring": []}
