"""A person at a browser: everything here is done by pointing and clicking."""

import os
from contextlib import contextmanager

from playwright.sync_api import expect

DESKTOP = {"viewport": {"width": 1360, "height": 860}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
PATIENCE_MS = int(os.environ.get("PATIENCE_MS", "90000"))

expect.set_options(timeout=PATIENCE_MS)

# When the prompt has changed its height, the board is fitted again in the next frame.
_TO_SCREEN = """async ([x, y]) => {
  await new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
  const board = document.querySelector(".board svg");
  const point = new DOMPoint(x, y).matrixTransform(board.getScreenCTM());
  return [point.x, point.y];
}"""


class Player:
    def __init__(self, browser, server, phone=False, motion=False):
        self.server, self.phone, self.errors = server, phone, []
        self.http = server.client()
        self.context = browser.new_context(
            **(PHONE if phone else DESKTOP), reduced_motion="no-preference" if motion else "reduce"
        )
        self.context.set_default_timeout(PATIENCE_MS)
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note_policy_breach)

    def close(self):
        """A test must not end as a page is being left: Chromium may then never close."""
        self.context.close()
        self.http.close()

    def _note_policy_breach(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def intercept(self, url, handle):
        """Gives a context, within which `handle` gets the requests for `url`.

        Call it before the page is opened: Chromium can miss or lose a request that is made
        just as interception starts or ends.
        """
        assert self.page.url == "about:blank"
        handlers = [lambda route: route.continue_()]
        self.page.route(url, lambda route: handlers[-1](route))

        @contextmanager
        def intercepted():
            handlers.append(handle)
            yield
            handlers.pop()

        return intercepted()

    def open(self, path="/", query=""):
        """A page of the host's."""
        self.page.goto(f"{self.server.url}{path}{query}#host={self.server.secret}")
        return self

    def start(self, scenario, players=None, seed=1):
        """From the start page. `players` is by side or role: me, friend-1, tactician..."""
        self.open(query=f"?seed={seed}")
        self.page.click(f'[data-scenario="{scenario}"]')
        for side, player in (players or {}).items():
            self.page.select_option(f'[data-player="{side}"]', player)
        return self.begin()

    def begin(self):
        """Presses Play, and makes the bots instant."""
        self.page.get_by_role("button", name="Play", exact=True).click()
        self.page.wait_for_url("**/play*")
        self.token = self.page.url.partition("#")[2]
        self.post("pace", pace=0)
        return self.settle()

    def join(self, scenario, seed=1, **wishes):
        """As `start`, but with no visit to the start page."""
        return self.sit(self.server.new_game(scenario, seed=seed, **wishes)[1]["me"])

    def sit(self, token):
        self.token = token
        self.page.goto(f"{self.server.url}/play#{token}")
        return self.settle()

    def settle(self):
        self.page.wait_for_selector('body[aria-busy="false"]')
        return self

    def wait_for_turn(self):
        """True when there is something to decide, and False when the game is over."""
        asked, over = ".asking.yours", ".asking:has-text('Show the result')"
        self.page.wait_for_selector(f'body[aria-busy="false"] :is({asked}), {over}')
        return not self.page.locator(over).count()

    def get(self, path, **query):
        return self.http.get(f"/api/seat/{path}", params=query, headers=self._bearer).json()

    def post(self, path, **body):
        return self.http.post(f"/api/seat/{path}", json=body, headers=self._bearer).json()

    @property
    def _bearer(self):
        return {"Authorization": f"Bearer {self.token}"}

    def view(self):
        """What the page has been sent, to choose by."""
        return self.get("view")

    def hint(self):
        """What the tactician would do, as a choice with its decisions."""
        return self.get("hint")["choice"]

    def preview(self, pointing):
        """The choices that pointing would offer."""
        return (self.post("preview", **pointing)["preview"] or {}).get("choices", [])

    def take_hint(self):
        self.look_away()
        self.page.get_by_role("button", name="Hint", exact=True).click()
        self.page.click("#preview.pinned:has(h3:has-text('A hint')) .choice")
        return self.settle()

    def look_away(self):
        """Without this, a quick second click on one spot is half of a double click."""
        self.page.mouse.move(0, 0)

    def figure(self, figure):
        """Where a figure stands, in the scene's coordinates."""
        return next(p["at"] for p in self.view()["scene"]["pieces"] if p["id"] == figure)

    def on_screen(self, at):
        x, y = self.page.evaluate(_TO_SCREEN, at)
        box = self.page.locator(".board").bounding_box()
        if not (0 < x - box["x"] < box["width"] and 0 < y - box["y"] < box["height"] - 50):
            self.page.get_by_role("button", name="Fit", exact=True).click()
            x, y = self.page.evaluate(_TO_SCREEN, at)
        return x, y

    def hover(self, at):
        """Points at the board, and gives the card that appears."""
        self.page.mouse.move(*self.on_screen(at))
        return self.page.locator("#preview")

    def click(self, at):
        """Clicks or taps the board. A tap, or a click with several meanings, pins a card."""
        self.look_away()
        (self.page.touchscreen.tap if self.phone else self.page.mouse.click)(*self.on_screen(at))
        return self.settle()

    def drag(self, start, end):
        self.page.mouse.move(*self.on_screen(start))
        self.page.mouse.down()
        self.page.mouse.move(*self.on_screen(end), steps=4)
        self.page.mouse.up()
        return self.settle()

    def press(self, label, within="body"):
        """Clicks the first button whose words match a string or a pattern."""
        self.look_away()
        self.page.locator(within).get_by_role("button", name=label).first.click()
        return self.settle()

    def shoot(self, path):
        self.page.screenshot(path=path)
