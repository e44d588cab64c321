"""As much of Playwright's page as `Seat` needs, on a browser that Selenium drives."""

from django.conf import settings
from selenium.webdriver.common.actions.action_builder import ActionBuilder

from tools.harness.processes import wait_until
from tools.harness.sessions import open_session


class Mouse:
    def __init__(self, driver):
        self._driver = driver

    def move(self, x, y):
        self._perform(lambda pointer: pointer.move_to_location(round(x), round(y)))

    def down(self):
        self._perform(lambda pointer: pointer.pointer_down())

    def up(self):
        self._perform(lambda pointer: pointer.pointer_up())

    def _perform(self, act):
        actions = ActionBuilder(self._driver, duration=0)
        act(actions.pointer_action)
        actions.perform()


class SeleniumPage:
    def __init__(self, driver, site, player):
        self.driver, self.mouse, self._site = driver, Mouse(driver), site
        driver.set_window_size(1280, 800)
        self.goto("/settings/")  # A cookie can only be set from one of its site's pages.
        driver.add_cookie({"name": settings.SESSION_COOKIE_NAME, "value": open_session(player)})

    def goto(self, path):
        self.driver.get(self._site.url + path)

    def evaluate(self, function, arg=None):
        return self.driver.execute_script(f"return ({function})(arguments[0])", arg)

    def wait_for_function(self, function, arg=None, **_):
        wait_until(lambda: self.evaluate(function, arg), f"({function})({arg!r})", 30)

    def wait_for_selector(self, selector):
        self.wait_for_function("selector => !!document.querySelector(selector)", selector)

    def wait_for_text(self, text):
        self.wait_for_function("text => document.body.innerText.includes(text)", text)
