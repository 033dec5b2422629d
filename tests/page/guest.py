"""The page in a browser of its own, seen and touched from a test as `tests.mobile.device.Device` is."""

import io
import json
import time

from PIL import Image

from protocol.codec import decode
from protocol.prompts import Form
from protocol.views import View
from tests.page.chromium import HOST_NAME

PHONE, TV = (390, 844), (1920, 1080)
PATIENCE = 60
GLIDE = 500
"""Milliseconds for the map to come to rest and be painted sharp."""

AT_REST = """async () => {
  const main = await import("/page/main.js");
  const busy = () => main.table?.link.online && document.querySelector("[aria-busy=true]");
  do await new Promise((resume) => setTimeout(resume)); while (busy());
  const { view, draft } = main.table?.player ?? {};
  return JSON.stringify({ view, form: draft?.form, text: document.body.innerText });
}"""
AIM = """async (board, hex) => {
  const { viewport } = board;
  while (viewport.gliding) await new Promise(requestAnimationFrame);
  const { left, top } = board.getBoundingClientRect();
  const hits = ([x, y]) => document.elementFromPoint(left + x, top + y) === board;
  if (!hits(board.locate(hex))) board.drag(board.locate(hex), [viewport.width / 2, viewport.height / 2], 1);
  const [x, y] = board.locate(hex);
  return [left + x, top + y, board.tappable];
}"""
REPORT_VIOLATIONS = "addEventListener('securitypolicyviolation', (e) => console.error(e.violatedDirective))"


class Guest:
    """On leaving, it checks that the page had no error, broke no policy, and asked nothing of any other site."""

    def __init__(self, browser, size=PHONE):
        viewport = {"width": size[0], "height": size[1]}
        self.context = browser.new_context(viewport=viewport, has_touch=True, is_mobile=size != TV)
        self.context.set_default_timeout(PATIENCE * 1000)
        self.context.add_init_script(REPORT_VIOLATIONS)
        self.page, self.origin = self.context.new_page(), ""
        self.faults, self.requests, self.taps = [], [], 0
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", self._hear)
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("websocket", lambda socket: self.requests.append(socket.url.replace("ws", "http", 1)))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.context.close()
        assert self.faults == []
        assert [url for url in self.requests if not url.removeprefix("blob:").startswith(f"{self.origin}/")] == []

    def scan(self, address, fragment=""):
        """As a phone's camera opens a QR code."""
        self.origin = f"http://{HOST_NAME}:{address.rpartition(':')[2]}"
        self.page.goto(f"{self.origin}/#{fragment}")
        self.look()
        return self

    def sit(self, host, side, game=""):
        self.scan(host.address, f"code={host.code}&game={game}")
        self.choose(side)
        self.until_seated()
        return self

    def choose(self, title):
        """A game or a seat."""
        self.touch(self.page.locator(".choice strong").get_by_text(title, exact=True))

    def until_seated(self):
        self.until(lambda guest: guest.view)

    def look(self):
        seen = json.loads(self.page.evaluate(AT_REST))
        self.view, self.form = decode(seen.get("view"), View | None), decode(seen.get("form"), Form | None)
        self.text = seen["text"]

    def shows(self, text):
        return text in self.text

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        self.look()
        while not condition(self):
            assert time.monotonic() < deadline, f"still showing {self.text}"
            self.page.wait_for_timeout(20)
            self.look()

    def until_shown(self, text):
        self.until(lambda guest: guest.shows(text))

    def button(self, name, group=""):
        """The last of that name, which is the topmost, or the one below the question `group`."""
        within = self.page.get_by_role("group", name=group, exact=True) if group else self.page
        return within.get_by_role("button", name=name, exact=True).last

    def press(self, name, group=""):
        self.touch(self.button(name, group))

    def use(self, tool):
        self.press("Menu")
        self.press(tool)

    def touch(self, element):
        element.tap()
        self.taps += 1
        self.look()

    def write(self, label, text):
        self.page.get_by_role("textbox", name=label, exact=True).fill(text)
        self.look()

    def tap_hex(self, label):
        """The map is first dragged until the hex is in sight, and tapped to zoom in if its hexes are too small."""
        tappable = False
        while not tappable:
            x, y, tappable = self.page.locator("hex-board").last.evaluate(AIM, label)
            self.page.touchscreen.tap(x, y)
            self.look()
        self.taps += 1

    def slide(self, *moments):
        """Each moment lists where the fingers are, in pixels from the middle of the map."""
        box, screen = self.page.locator("hex-board").bounding_box(), self.context.new_cdp_session(self.page)
        left, top = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        for number, fingers in enumerate((*moments, ())):
            kind = "touchEnd" if not fingers else "touchMove" if number else "touchStart"
            points = [{"id": finger, "x": left + x, "y": top + y} for finger, (x, y) in enumerate(fingers)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        self.look()

    def locate(self, label):
        return self.page.locator("hex-board").evaluate("(board, hex) => board.locate(hex)", label)

    def send_file(self, button, file):
        with self.page.expect_file_chooser() as chooser:
            self.press(button)
        chooser.value.set_files(file)
        return chooser.value.element

    def save_file(self, tool, folder):
        with self.page.expect_download() as download:
            self.use(tool)
        download.value.save_as(file := folder / download.value.suggested_filename)
        return file

    def colour_at(self, label, down=0):
        """On the screen, so many pixels below the middle of a hex."""
        x, y, _ = self.page.locator("hex-board").evaluate(AIM, label)
        clip = {"x": x, "y": y + down, "width": 1, "height": 1}
        return Image.open(io.BytesIO(self.page.screenshot(clip=clip))).convert("RGB").getpixel((0, 0))

    def screenshot(self, file):
        self.page.wait_for_timeout(GLIDE)
        self.page.screenshot(path=file)

    def hex_of(self, unit):
        return self.view.counters[unit].hex

    def _hear(self, message):
        # Chromium itself logs each refusal, such as that of a wrong code, and each attempt at a host that is away.
        if message.type in ("error", "warning") and not message.text.startswith(("Failed to load", "WebSocket conn")):
            self.faults.append(message.text)
