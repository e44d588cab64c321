from playwright.sync_api import expect

from game.races.formats.live import GRACE
from tests.e2e.solo_table import press
from tools.harness.players import account, game_in, let_time_pass, play, running_race
from tools.harness.winning import ACTIONS

CUTTABLE = """const sockets = [];
window.WebSocket = class extends WebSocket {
  constructor(...address) {
    super(...address);
    sockets.push(this);
    if (window.isCut) this.close();
  }
};
window.cut = (isCut) => {
  window.isCut = isCut;
  if (isCut) for (const socket of sockets) socket.close();
  else dispatchEvent(new Event("online"));
};"""


def test_a_win_during_a_cut_that_outlasts_the_race_is_explained(site, visit):
    ann, bob = account(), account()
    race = running_race(ann, bob)
    play(game_in(race, ann), ACTIONS[:-1])
    page = visit(site, "/robots.txt", ann)
    page.add_init_script(CUTTABLE)
    page.goto(race.get_absolute_url())
    expect(page.locator(".game-table[data-status=playing]")).to_be_visible()
    page.evaluate("cut(true)")
    press(page, ACTIONS[-1])
    expect(page.locator(".game-table")).to_have_attribute("data-settled", "false")
    play(game_in(race, bob), ACTIONS)
    let_time_pass(race, GRACE)
    page.evaluate("cut(false)")
    expect(page.locator(".podium")).to_contain_text("Time’s up.")
    expect(page.get_by_text("Your winning moves did not reach the server")).to_be_visible()
