"""Each game is played in Firefox and in WebKit too.

This needs firefox-esr, geckodriver, webkit2gtk-driver and a display: `xvfb-run make soak`.
"""

import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from rulekeeper.games import GAMES
from tests.table.seats import Seat

pytestmark = pytest.mark.soak

NOTE_ERRORS = """window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));"""
TO_SCREEN = """const board = document.querySelector(".board svg");
const point = new DOMPoint(...arguments[0]).matrixTransform(board.getScreenCTM());
return [Math.round(point.x), Math.round(point.y)];"""


def installed(program):
    return shutil.which(program) or pytest.fail(f"{program} is not installed")


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def driver(request):
    if request.param == "firefox":
        options = webdriver.FirefoxOptions()
        options.binary_location = installed("firefox-esr")
        started = webdriver.Firefox(options, webdriver.FirefoxService(installed("geckodriver")))
    else:
        service = webdriver.WebKitGTKService(installed("WebKitWebDriver"))
        started = webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)
    with started:
        started.set_window_size(1280, 900)
        yield started


@pytest.mark.parametrize("game", GAMES)
def test_a_turn_from_the_start_page(driver, server, game):
    def found(selector):
        return WebDriverWait(driver, 90, 0.1).until(
            lambda d: d.find_element(By.CSS_SELECTOR, selector)
        )

    def press(words):
        driver.find_element(By.XPATH, f"//button[normalize-space()='{words}']").click()

    def point(at):
        pointer = webdriver.ActionChains(driver, duration=0)
        pointer.w3c_actions.pointer_action.move_to_location(*at)
        pointer.perform()

    driver.get(f"{server.url}/?seed=1#host={server.secret}")
    found(f'[data-scenario="{game}-lesson"]').click()
    found("[data-player]")
    press("Play")
    found('body[aria-busy="false"] .asking')
    driver.execute_script(NOTE_ERRORS)
    seat = Seat(server, driver.current_url.partition("#")[2])
    seat.post("pace", pace=0)
    while sum(line["kind"] == "turn" for line in seat.view()["log"]) < 3:
        found('body[aria-busy="false"] .asking.yours')
        stamp = seat.view()["stamp"]
        press("Hint")
        found("#preview.pinned:not([hidden]) .choice").click()
        WebDriverWait(driver, 90, 0.1).until(lambda _, old=stamp: seat.view()["stamp"] != old)
    found('body[aria-busy="false"] .asking.yours')
    scene = seat.view()["scene"]
    figure = next(p for p in scene["pieces"] if p["is_figure"] and not p["selectable"])
    press("Fit")
    WebDriverWait(driver, 30).until(
        lambda d: (
            point(d.execute_script(TO_SCREEN, figure["at"])) or found(".at-pointer").is_displayed()
        )
    )
    assert found("#preview h3").text
    assert found(".log details").text
    assert not driver.find_elements(By.CSS_SELECTOR, ".toast")
    assert driver.execute_script("return errors") == []
