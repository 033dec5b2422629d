"""The real app in a process of its own, with fingers that `Device` moves.

Each line on stdin is a JSON list: a method of `Fingers` and its arguments. Each is answered, once the app has come to
rest, with a line of JSON that says what the app then shows. Nothing here changes the app but by a touch or a key.
"""

# ruff: noqa: E402

import asyncio
import gc
import json
import math
import os
import sys
import traceback
from dataclasses import replace

from mobile.launch import Launch
from mobile.main import prepare_kivy

gc.disable()  # importing leaves little to collect, and much to look through
prepare_kivy()

from kivy.animation import Animation
from kivy.base import EventLoop
from kivy.clock import Clock
from kivy.core.clipboard import Clipboard
from kivy.core.window import Keyboard, Window
from kivy.graphics.opengl import GL_RGBA, GL_UNSIGNED_BYTE, glReadPixels
from kivy.input import MotionEvent
from kivy.metrics import dp
from kivy.uix.label import Label
from PIL import Image

from mobile import theme
from mobile.app import HexsightApp
from mobile.board.board import TINY_HEX
from mobile.board.viewport import Viewport
from mobile.screens.replay import Replay
from mobile.screens.table import Table
from mobile.widgets import throw
from mobile.widgets.controls import Tappable
from mobile.widgets.entries import Entry
from mobile.widgets.scroller import Scroller
from protocol.codec import decode, encode
from protocol.drawing import BoardDrawing
from protocol.views import View
from tests.mobile.map_report import map_report, painted
from tests.mobile.staged import StandIn

EDGE = 8
"""How far inside its frame a thing must be to count as within reach."""


class Touch(MotionEvent):
    begun = 0

    def __init__(self, point, button=None):
        Touch.begun += 1
        super().__init__("puppet", id(self), point, is_touch=True, type_id="touch")
        self.profile, self.button = ["pos", "button"] if button else ["pos"], button
        EventLoop.post_dispatch_input("begin", self)

    def depack(self, point):
        self.sx, self.sy = point[0] / (Window.width - 1), point[1] / (Window.height - 1)
        super().depack(point)

    def slide(self, point):
        self.move(point)
        EventLoop.post_dispatch_input("update", self)

    def lift(self):
        EventLoop.post_dispatch_input("end", self)


class Fingers:
    def __init__(self, app):
        self.app = app
        self.located = None
        self.inked = 0
        """How much was drawn of the last stroke before the finger lifted."""
        self.moves = 0
        """Pinches and two-finger drags, whose two touches cost an owner as much as one stroke."""

    @property
    def board(self):
        table = self.app.screen
        return (table.overlay if isinstance(table.overlay, Replay) else table).ids.map.ids.board

    async def look(self):
        pass

    async def press(self, name, within=None):
        """Scroll to the control with this text, hint or unit, and tap it. Of several, that in field `within`."""
        found = [widget for widget in self._widgets() if name in _names(widget)]
        found = [widget for widget in found if _is_within(widget, within)] or found
        assert found, f"nothing answers to {name!r} among {self._texts()}"
        await self._scroll_to(found[0])
        assert min(found[0].size) >= dp(theme.TARGET), f"{name!r} is only {found[0].size}"
        Touch(_handle(found[0])).lift()

    async def double_tap(self, name, share):
        """Tap twice at this share of a control's width. However busy the machine is, it counts as a double tap."""
        widget = next(widget for widget in self._widgets() if name in _names(widget))
        point = widget.to_window(widget.x + share * widget.width, widget.center_y)
        theme.DOUBLE_TAP = 600
        for _ in range(2):
            Touch(point).lift()
            await self.settle()
        theme.DOUBLE_TAP = 0

    async def stage(self, view, board):
        """Not a gesture: sit at a table whose view is made by hand."""
        self.app.tasks.cancel()
        if isinstance(self.app.screen, Table):
            await self.app.screen.tasks.close()
        self.app._show(Table(StandIn(decode(view, View), decode(board, BoardDrawing)), None, None))

    async def tap_hex(self, label):
        Touch(await self._reach(label)).lift()

    async def stroke(self, points, button=None):
        """One touch through these points of the host's board. One point alone is a tap."""
        first, *others = await self._frame_points(points)
        touch = Touch(first, button)
        for point in others:
            touch.slide(point)
        self.inked = len(self.board._ink.children)
        touch.lift()

    async def _frame_points(self, points):
        """Where they are in the window, after the map has been zoomed and moved so that a finger can reach them."""
        board = self.board
        points = [board.turning(point) for point in points]
        if len(points) == 1 and board.map.centres and board.viewport.scale < dp(TINY_HEX):
            await self.pinch(1.1 * dp(TINY_HEX) / board.viewport.scale)
        if not all(map(self._reachable, map(board.on_screen, points))):
            goal = Viewport.around(points, max(board.extent) / 50, (board.width - dp(60), board.height - dp(60)))
            await self.pinch(2 if board.fitted else min(goal.scale / board.viewport.scale, 1))
            x, y = board.on_screen((goal.x, goal.y))
            await self.shove(board.center_x - x, board.center_y - y)
        places = [board.on_screen(point) for point in points]
        assert self._reachable(places[0]) and all(board.collide_point(*place) for place in places), "out of reach"
        return places

    def _reachable(self, place):
        buttons = (each for each in self.board.parent.children if _names(each))
        return self.board.collide_point(*place) and not any(button.collide_point(*place) for button in buttons)

    async def shove(self, dx, dy):
        """Move the map with two fingers, in steps so small that they do not zoom it."""
        x, y = self.board.center
        fingers, steps = {side: Touch((x + side, y)) for side in (-60, 60)}, 1 + int(math.hypot(dx, dy) / 4)
        for step in range(1, steps + 1):
            for side, finger in fingers.items():
                finger.slide((x + side + dx * step / steps, y + dy * step / steps))
        for finger in fingers.values():
            finger.lift()
        self.moves += 1

    async def copy(self, text):
        """Not a gesture: what another app has put on the clipboard."""
        Clipboard.copy(text)

    async def hold_hex(self, label, button=None):
        """A long press, or a click of this button of the mouse."""
        touch = Touch(await self._reach(label), button)
        while self.board.may_be_tap(touch):
            await _frame()
        touch.lift()

    async def locate(self, label):
        """Not a gesture: have the report say where in the window's picture a hex is."""
        x, y = self._hex(label)
        self.located = x, Window.height - y

    async def _reach(self, label):
        """Where a hex is, after zooming in if it is tiny, and dragging it to the middle if it is out of view."""
        board = self.board
        if board.fitted and self._covered(label):
            await self.pinch(2)
        if board.viewport.scale < dp(TINY_HEX):
            Touch(self._hex(label)).lift()
            await self.settle()
        x, y = self._hex(label)
        if self._covered(label) or not (
            board.x + EDGE < x < board.right - EDGE and board.y + EDGE < y < board.top - EDGE
        ):
            await self.drag(board.center_x - x, board.center_y - y)
        return self._hex(label)

    def _covered(self, label):
        buttons = (each for each in self.board.parent.children if _names(each))
        return any(button.collide_point(*self._hex(label)) for button in buttons)

    async def drag(self, dx, dy):
        _stroke(self.board.center, dx, dy)

    async def pinch(self, factor):
        x, y = self.board.center
        left, right = Touch((x - 40, y)), Touch((x + 40, y))
        left.slide((x - 40 * factor, y))
        right.slide((x + 40 * factor, y))
        left.lift()
        right.lift()
        self.moves += 1

    async def wheel(self, label, button):
        Touch(self._hex(label), button).lift()

    async def write(self, text):
        """As in a real window, letters arrive as text only while an entry has the keyboard."""
        if any(isinstance(widget, Entry) and widget.focus for widget in self._widgets()):
            Window.dispatch("on_textinput", text)
        else:
            for letter in text:
                await self.key(letter)

    async def retype(self, text):
        """Replace what is in the entry that has the keyboard, and press Enter."""
        Window.dispatch("on_key_down", Keyboard.keycodes["a"], 0, "a", ["meta" if sys.platform == "darwin" else "ctrl"])
        await self.write(text)
        await self.key("enter")

    async def key(self, name):
        Window.dispatch("on_key_down", Keyboard.keycodes[name], 0, None, [])
        Window.dispatch("on_key_up", Keyboard.keycodes[name], 0)

    async def drop(self, file):
        Window.dispatch("on_drop_file", os.fsencode(file), 0, 0)

    async def sleep_and_wake(self):
        """What SDL tells Kivy when Android pauses the app and brings it back."""
        Window._event_filter("app_willenterbackground")
        Window._event_filter("app_didenterforeground")

    async def screenshot(self, file):
        Window.on_draw()
        pixels = glReadPixels(0, 0, *Window.size, GL_RGBA, GL_UNSIGNED_BYTE)
        Image.frombytes("RGBA", Window.size, pixels).convert("RGB").transpose(Image.FLIP_TOP_BOTTOM).save(file)

    async def settle(self):
        await _frame()
        if isinstance(table := self.app.screen, Table) and table.online:
            await table.player.settled()
            await _frame()
            while table.ids.map.overlays.busy or self._awaits_board(table):
                await _frame()
            if isinstance(table.overlay, Replay):
                await table.overlay.wanted.join()
        await _frame()
        await _frame()
        while Animation._instances:
            await _frame()

    def _awaits_board(self, table):
        return table.guided and table.mapped and table.online and not table.ids.map._boards.get(table.view.board)

    def report(self):
        screen = self.app.screen
        report = {"texts": self._texts(), "inked": self.inked, "touches": Touch.begun - self.moves}
        report["controls"] = [name for widget in self._widgets() for name in _names(widget)[:1]]
        report["in_sight"] = [w.text for w in self._widgets() if isinstance(w, Label) and w.text and _in_sight(w)]
        report["awake"], report["backdrop"] = not Window.allow_screensaver, list(Window.clearcolor)
        report["typing_in_sight"] = any(isinstance(w, Entry) and w.focus and _in_sight(w) for w in self._widgets())
        if isinstance(screen, Table) and (self.board.map or not screen.mapped):
            draft = screen.player.draft
            report["table"] = {"view": encode(replace(screen.view, faces={})), "form": encode(draft and draft.form)}
        if isinstance(screen, Table) and self.board.map:
            report["table"] |= {
                "pieces": self._pieces(),
                "viewport": encode(self.board.viewport),
                "marks": encode(list(self.board.marks)),
                "instructions": painted(self.board.content),
                "map": map_report(self.board.parent) | {"located": self.located},
            }
        return report

    def _widgets(self):
        screen = self.app.screen
        return (getattr(screen, "overlay", None) or screen).walk(restrict=True)

    def _texts(self):
        return [widget.text for widget in self._widgets() if isinstance(widget, Label) and widget.text]

    def _hex(self, label):
        x, y = self.board.viewport.to_screen(self.board.map.centres[label])
        return self.board.center_x + x, self.board.center_y + y

    def _pieces(self):
        """The hex in which each counter is painted."""
        centres = self.board.map.centres
        exact = {centre: label for label, centre in centres.items()}
        return {
            unit: exact.get(tuple(piece.centre))
            or min(centres, key=lambda label: math.dist(centres[label], piece.centre))
            for unit, piece in self.board.counters.pieces.items()
        }

    async def _scroll_to(self, widget):
        for scroller in reversed([each for each in _ancestors(widget) if isinstance(each, Scroller)]):
            x, y = _handle(widget)
            left, bottom = scroller.to_window(*scroller.pos)
            middle = scroller.to_window(*scroller.center)
            if scroller.sideways and not left + EDGE < x < left + scroller.width - EDGE:
                _stroke((middle[0], y), middle[0] - x, 0)
                await self.settle()
            elif not scroller.sideways and not bottom + EDGE < y < bottom + scroller.height - EDGE:
                _stroke(middle, 0, middle[1] - y)
                await self.settle()


def _stroke(start, dx, dy):
    touch = Touch(start)
    end = start[0] + dx, start[1] + dy
    touch.slide(end)
    touch.slide(end)  # it rests before it lifts, so nothing coasts
    touch.lift()


def _names(widget):
    """What a test may call a control that can be used now."""
    if isinstance(widget, Entry):
        return ["entry", widget.hint_text]
    if isinstance(widget, Tappable) and widget.action and not widget.disabled:
        return [name for each in ("text", "detail", "hint", "unit") if (name := getattr(widget, each, ""))]
    return []


def _is_within(widget, label):
    """Whether it is in the row of the field with this label."""
    rows = [each for each in _ancestors(widget) if type(each).__name__ in ("Question", "MapField")]
    return any(getattr(each, "text", None) == label for row in rows for each in row.walk(restrict=True))


def _in_sight(widget):
    _, y = widget.to_window(*widget.pos)
    frames = (each for each in _ancestors(widget) if isinstance(each, Scroller))
    return all(frame.y <= y and y + widget.height <= frame.top for frame in frames)


def _handle(widget):
    """Where to tap it: on the left, since a field's row has counters on its right."""
    return widget.to_window(min(widget.center_x, widget.x + 40), widget.center_y)


def _ancestors(widget):
    while (widget := widget.parent) not in (Window, None):
        yield widget


async def _frame():
    done = asyncio.Event()
    Clock.schedule_once(lambda _: done.set())
    await done.wait()


async def obey(app):
    fingers = Fingers(app)
    while line := await asyncio.to_thread(sys.stdin.readline):
        command, *arguments = json.loads(line)
        try:
            await _frame()
            await getattr(fingers, command)(*arguments)
            await fingers.settle()
            answer = fingers.report()
        except Exception:
            answer = {"error": traceback.format_exc()}
        print(json.dumps(answer), flush=True)
    app.stop()


async def main():
    theme.MOTION = theme.DOUBLE_TAP = 0
    throw.LINGER = 600
    # With no graphics card, painting would be most of a test's time. A screenshot paints for itself.
    Window.bind(on_draw=lambda _: True, on_flip=lambda _: True)
    app = HexsightApp(Launch(["127.0.0.1"], **json.loads(sys.argv[1])))
    orders = asyncio.create_task(obey(app))
    await app.async_run(async_lib="asyncio")
    await orders


if __name__ == "__main__":
    gc.freeze()
    gc.enable()
    asyncio.run(main())
