"""Colours, type and sizes. The frame is dark and quiet, so that the map is the brightest thing on the screen."""

from functools import cache

from protocol.prompts import Tone

Rgba = tuple[float, ...]


@cache
def rgba(colour: str) -> Rgba:
    """From "#rrggbb" or "#rrggbbaa"."""
    return tuple(channel / 255 for channel in bytes.fromhex(colour[1:].ljust(8, "f")))


CLEAR = rgba("#00000000")
BACKDROP = rgba("#12161b")
PANEL = rgba("#1b2129")
CARD = rgba("#262e39")
CONTROL = rgba("#354050")
RULE = rgba("#ffffff1c")
PRESSED = rgba("#ffffff26")
SCRIM = rgba("#05070ab8")
CAPTION = rgba("#12161bee")
RULER = rgba("#12161bd8")

INK = rgba("#f1f3f6")
MUTED = rgba("#a5b1c0")
FAINT = rgba("#677486")
ACCENT = rgba("#f5bd4f")
ACCENT_WASH = rgba("#f5bd4f30")
ON_ACCENT = rgba("#201703")

TONES: dict[Tone, Rgba] = {
    "info": rgba("#8ab8f5"),
    "good": rgba("#7fd39a"),
    "warn": rgba("#f7a35c"),
    "bad": rgba("#f78a80"),
}
TONE_ICONS: dict[Tone, str] = {"info": "", "good": "tick", "warn": "warning", "bad": "cross"}
"""So that no tone is told by colour alone."""

LOOKS = {
    "primary": (ACCENT, ON_ACCENT),
    "plain": (CONTROL, INK),
    "quiet": (CLEAR, INK),
    "floating": (CAPTION, INK),
    "warn": (TONES["warn"], ON_ACCENT),
}
"""A button's fill and ink."""

# On the map, which is light. These are in the notation of drawings.
MAP_TONES: dict[Tone, str] = {"info": "#1d64d1", "good": "#17823f", "warn": "#d96a00", "bad": "#cf2222"}
MAP_OPTION = "#1d64d1"
MAP_UNCHECKED = "#5a6472"
MAP_PICKED = "#ffc21a"
MAP_INK = "#161b22"
MAP_PAPER = "#ffffff"
MAP_SHADOW = "#00000055"

# In sp.
DISPLAY, TITLE, BODY, SMALL = 30, 20, 15, 13

# In dp.
TARGET = 48
GAP = 8
MARGIN = 14
RADIUS = 10
PANEL_WIDTH = 410
NARROW = 700
"""A window narrower than this is a phone's."""

MOTION = 0.2
"""Seconds that a counter or the map takes to slide."""
DOUBLE_TAP = 0.6
"""Seconds within which a second tap was meant for what the first one hit."""


def font_for(text: str) -> str:
    """Roboto has no arrows or ticks, so a text that holds one is set in DejaVu."""
    return "data/fonts/DejaVuSans.ttf" if any(letter >= "←" and letter != "−" for letter in text) else "Roboto"
