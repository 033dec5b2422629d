import subprocess
import sys

import pytest

from mobile import display

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the causes that it names are Linux's")


@pytest.fixture(autouse=True)
def no_display(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name, raising=False)


def test_with_no_display_it_says_so():
    assert display.why_no_window() == "there is no display to open a window on"


def test_a_probe_that_dies_names_the_missing_package(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "offscreen")
    monkeypatch.setattr(display, "PROBE", "import os; os._exit(102)")
    monkeypatch.setattr(display, "LIBRARIES", {"libc.so.6": "libc6", "libAbsent.so.1": "libabsent1"})
    assert (
        display.why_no_window()
        == "a window needs libAbsent.so.1: on Debian or Ubuntu, run `sudo apt install libabsent1`"
    )


def test_what_needs_no_window_imports_no_kivy():
    modules = "main, display, discovery, directory, player, memory; from mobile.panels import on_map, play, records"
    check = f"import sys; from mobile import {modules}; assert 'kivy' not in sys.modules"
    subprocess.run([sys.executable, "-c", check], check=True)
