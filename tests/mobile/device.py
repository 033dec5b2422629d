"""An app in a window of its own, seen and touched from a test."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from protocol.codec import decode
from protocol.prompts import Form, Mark
from protocol.views import View

TABLET, PHONE = (1280, 800), (360, 640)
PATIENCE = 60
GESTURES = "look", "press", "tap_hex", "drag", "pinch", "wheel", "write", "retype", "key", "drop", "screenshot"
GESTURES += "double_tap", "stage"
GESTURES += ("sleep_and_wake",)
GESTURES += "hold_hex", "locate", "stroke", "shove", "copy"
ROOT = Path(__file__).parents[2]


class Device:
    """`press`, `tap_hex` and the other methods of `puppet.Fingers` return once the app has come to rest."""

    def __init__(self, name, size, home, **launch):
        environment = os.environ | {
            "HEXSIGHT_HOME": str(home),
            "SDL_VIDEODRIVER": os.environ.get("SDL_VIDEODRIVER", "offscreen"),
            "KCFG_GRAPHICS_WIDTH": str(size[0]),
            "KCFG_GRAPHICS_HEIGHT": str(size[1]),
            "KCFG_GRAPHICS_MAXFPS": "100",
        }
        self._errors = tempfile.TemporaryFile("w+")  # noqa: SIM115
        self._process = subprocess.Popen(
            [sys.executable, "-m", "tests.mobile.puppet", json.dumps({"device": name, **launch})],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            text=True,
            env=environment,
            cwd=ROOT,
        )
        self.taps, self.strokes, self._killed = 0, 0, False
        self.touches = 0
        """Every tap, stroke, scroll, pinch and drag of the map with two fingers. Typing is not counted."""

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        try:
            self._process.communicate(timeout=PATIENCE)
        finally:
            self._process.kill()
        errors = self._stderr()
        self._errors.close()
        assert failure or self._killed or self._process.returncode == 0, errors
        assert failure or "Traceback" not in errors, errors

    def __getattr__(self, command):
        if command not in GESTURES:
            raise AttributeError(command)
        return lambda *arguments: self._order(command, *arguments)

    def until_idle(self):
        """Until the host's long step has ended."""
        self.until(lambda device: device.view and not device.view.prompt.progress)

    def kill(self):
        """As Android ends an app, with no time to save anything."""
        self._process.kill()
        self._killed = True

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        self.look()
        while not condition(self):
            assert time.monotonic() < deadline, f"still showing {self.texts}"
            time.sleep(0.02)
            self.look()

    def until_shown(self, text):
        self.until(lambda device: device.shows(text))

    def until_seated(self):
        self.until(lambda device: device.view)

    def shows(self, text):
        return any(text in shown for shown in self.texts)

    def _order(self, command, *arguments):
        self.taps += command in ("press", "tap_hex")
        self.strokes += command == "stroke"
        print(json.dumps([command, *arguments], default=str), file=self._process.stdin, flush=True)
        line = self._process.stdout.readline()
        assert line, f"the app has ended:\n{self._stderr()}"
        report = json.loads(line)
        assert "error" not in report, report["error"] + self._stderr()
        self.texts, self.controls = report["texts"], report["controls"]
        self.in_sight, self.typing_in_sight = report["in_sight"], report["typing_in_sight"]
        self.inked, self.touches = report["inked"], report["touches"]
        self.awake, self.backdrop = report["awake"], tuple(report["backdrop"])
        table = report.get("table", {})
        self.view = decode(table.get("view"), View | None)
        self.form = decode(table.get("form"), Form | None)
        self.marks = decode(table.get("marks", []), list[Mark])
        self.map = table.get("map")
        self.pieces, self.viewport, self.instructions = map(table.get, ("pieces", "viewport", "instructions"))

    def _stderr(self):
        self._errors.seek(0)
        return self._errors.read()
