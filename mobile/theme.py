"""Colours, type and sizes. The frame is quiet, dark or light, so that the map stands out.

The frame's colours change with the theme, and the screen is then built again. So read them as a widget is made or
drawn, and never into a constant, a default or a cache. Likewise `sp()`, which follows the text size.
"""

from functools import cache

from protocol.prompts import Tone

Rgba = tuple[float, ...]


@cache
def rgba(colour: str) -> Rgba:
    """From "#rrggbb" or "#rrggbbaa"."""
    return tuple(channel / 255 for channel in bytes.fromhex(colour[1:].ljust(8, "f")))


CLEAR = rgba("#00000000")

BACKDROP: Rgba
PANEL: Rgba
CARD: Rgba
CONTROL: Rgba
RULE: Rgba
PRESSED: Rgba
SCRIM: Rgba
CAPTION: Rgba
RULER: Rgba
INK: Rgba
MUTED: Rgba
FAINT: Rgba
ACCENT: Rgba
ACCENT_WASH: Rgba
ON_ACCENT: Rgba
"""For lettering on the accent, or on a tone."""
TONES: dict[Tone, Rgba] = {}
LOOKS: dict[str, tuple[Rgba, Rgba]] = {}
"""A button's fill and ink."""

THEMES = ("dark", "light")
_COLOURS = {
    "BACKDROP": ("#12161b", "#ece8df"),
    "PANEL": ("#1b2129", "#f6f3ec"),
    "CARD": ("#262e39", "#ffffff"),
    "CONTROL": ("#354050", "#dfdacd"),
    "RULE": ("#ffffff1c", "#00000024"),
    "PRESSED": ("#ffffff26", "#0000001f"),
    "SCRIM": ("#05070ab8", "#2a261e99"),
    "CAPTION": ("#12161bee", "#fffffff2"),
    "RULER": ("#12161bd8", "#f6f3ece0"),
    "INK": ("#f1f3f6", "#1a1e24"),
    "MUTED": ("#a5b1c0", "#4e5662"),
    "FAINT": ("#717f92", "#7b808a"),
    "ACCENT": ("#f5bd4f", "#814b00"),
    "ACCENT_WASH": ("#f5bd4f30", "#f0a92a40"),
    "ON_ACCENT": ("#201703", "#ffffff"),
}
_TONES: dict[Tone, tuple[str, str]] = {
    "info": ("#8ab8f5", "#1a56b0"),
    "good": ("#7fd39a", "#146a34"),
    "warn": ("#f7a35c", "#a04100"),
    "bad": ("#f9958c", "#b01f1f"),
}
TONE_ICONS: dict[Tone, str] = {"info": "", "good": "tick", "warn": "warning", "bad": "cross"}
"""So that no tone is told by colour alone."""


def use(name: str) -> None:
    """Give the names above the colours of one of `THEMES`."""
    column = THEMES.index(name)
    now = {role: rgba(colours[column]) for role, colours in _COLOURS.items()}
    globals().update(now)
    TONES.update({tone: rgba(colours[column]) for tone, colours in _TONES.items()})
    LOOKS.update(
        primary=(now["ACCENT"], now["ON_ACCENT"]),
        plain=(now["CONTROL"], now["INK"]),
        quiet=(CLEAR, now["INK"]),
        floating=(now["CAPTION"], now["INK"]),
        warn=(TONES["warn"], now["ON_ACCENT"]),
    )


use(THEMES[0])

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
TEXT_SIZES = (1.0, 1.15, 1.3, 1.5)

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


def ink_on(colour: str) -> Rgba:
    """Black or white, whichever can be read on it."""
    red, green, blue, _ = rgba(colour)
    return rgba(MAP_INK if 0.3 * red + 0.59 * green + 0.11 * blue > 0.5 else MAP_PAPER)


def font_for(text: str) -> str:
    """Roboto has no arrows or ticks, so a text that holds one is set in DejaVu."""
    return "data/fonts/DejaVuSans.ttf" if any(letter >= "←" and letter != "−" for letter in text) else "Roboto"
