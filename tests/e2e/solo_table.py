"""Playing at the solo table as a person at a keyboard does."""

from playwright.sync_api import expect

from tests.support.tables import catch_up


def keys_for(action):
    """Enough wherever the longest run that fits is the one to move."""
    if action[0] == "deal":
        return ["d"]
    _, source, _, target = action
    return [f"Digit{(source + 1) % 10}", f"Digit{(target + 1) % 10}"]


def press(page, *actions):
    for action in actions:
        for key in keys_for(action):
            page.keyboard.press(key)


def expect_stored(page, seq):
    expect(page.locator(f".game-table[data-seq='{seq}'][data-settled=true]")).to_be_attached()


def columns(page):
    catch_up(page)
    labels = "columns => columns.map(column => column.ariaLabel)"
    return page.locator(".board-column").evaluate_all(labels)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def from_menu(page, name):
    button(page, "This game").click()
    page.get_by_role("dialog").get_by_role("button", name=name).click()


def choose_and_confirm(page, name):
    """For an entry of the game's menu that asks first."""
    from_menu(page, name)
    button(page.get_by_role("dialog", name="?"), name).click()
