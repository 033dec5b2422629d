"""Short texts as textures, for a widget that paints many of them itself."""

from functools import lru_cache

from kivy.core.text import Label
from kivy.graphics.texture import Texture
from kivy.metrics import dp, sp

from mobile import theme


def lettering(text: str, size: float, *, bold: bool) -> Texture:
    return _label(text, sp(size), bold).texture


def capped(size: float) -> float:
    """For type in a bar or on a key, whose room cannot grow: it follows the text size only so far."""
    return float(min(sp(size), dp(size) * 1.15))


@lru_cache(maxsize=512)
def _label(text: str, pixels: float, bold: bool) -> Label:
    # The label is what is kept, because its texture is filled from it when it is first painted.
    label = Label(text=text, font_size=pixels, bold=bold, halign="center", font_name=theme.font_for(text))
    label.refresh()
    return label
