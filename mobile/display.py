"""Whether a window can open here, and the settings that it opens with. It needs no Kivy."""

import ctypes
import os
import subprocess
import sys

from mobile.services import ON_ANDROID

LIBRARIES = {"libGL.so.1": "libgl1", "libEGL.so.1": "libegl1", "libX11.so.6": "libx11-6", "libXext.so.6": "libxext6"}
"""What Kivy's Linux wheel leaves to the system, with the Debian package of each."""

PROBE = "from kivy.core.window import Window; assert Window"
PROBE_SECONDS = 60


def kivy_settings() -> dict[str, str]:
    """Environment variables that Kivy reads on import. Any that the user has set win."""
    settings = {
        # Left alone, Kivy takes over the arguments, stderr and logging, and writes to the home folder.
        "KIVY_NO_ARGS": "1",
        "KIVY_NO_CONFIG": "1",
        "KIVY_LOG_MODE": "PYTHON",
        "KIVY_WINDOW": "sdl2",
    }
    desktop = {
        "KCFG_GRAPHICS_WIDTH": "1280",
        "KCFG_GRAPHICS_HEIGHT": "800",
        "KCFG_GRAPHICS_MINIMUM_WIDTH": "320",
        "KCFG_GRAPHICS_MINIMUM_HEIGHT": "320",
        "KCFG_GRAPHICS_MULTISAMPLES": "4",
        "KCFG_KIVY_EXIT_ON_ESCAPE": "0",
        "KCFG_INPUT_MOUSE": "mouse,disable_multitouch",
    }
    if sys.platform == "linux":
        desktop["SDL_VIDEODRIVER"] = "x11,wayland"  # or SDL falls back to a window that nobody can see
    if not ON_ANDROID:
        settings |= desktop
    return {name: os.environ.get(name, value) for name, value in settings.items()}


def why_no_window() -> str | None:
    """One line that says what is missing, or None if a window opens."""
    linux = sys.platform == "linux"
    display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if linux and not display and os.environ.get("SDL_VIDEODRIVER") != "offscreen":
        return "there is no display to open a window on"
    if _window_opens():
        return None
    if not linux:
        return "no window opens: it needs a desktop with OpenGL 2"
    if missing := [library for library in LIBRARIES if not _loads(library)]:
        packages = " ".join(LIBRARIES[library] for library in missing)
        return f"a window needs {' and '.join(missing)}: on Debian or Ubuntu, run `sudo apt install {packages}`"
    where = f"on display {display}: check that it is running, and" if display else "off screen: check"
    return f"no window opens {where} that OpenGL works (Debian's package is libgl1-mesa-dri)"


def _window_opens() -> bool:
    # In a process of its own, because a window that fails to open can end the process without a word.
    environment = os.environ | kivy_settings() | {"KCFG_GRAPHICS_WINDOW_STATE": "hidden"}
    try:
        probe = subprocess.run(
            [sys.executable, "-c", PROBE], env=environment, capture_output=True, timeout=PROBE_SECONDS
        )
    except subprocess.TimeoutExpired:
        return False
    return probe.returncode == 0


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
