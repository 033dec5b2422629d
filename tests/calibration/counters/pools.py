"""Pools as cutting leaves them, without the time that it takes."""

import io

from PIL import Image

from assistant.files.catalog import find_scenario
from assistant.files.copies import Copy
from calibration.counters.pool import Cut, Pool


def plain(level):
    """Its top left corner is white, to tell which way up it is."""
    image = Image.new("RGB", (8, 8), (level, 0, 0))
    image.putpixel((0, 0), (255, 255, 255))
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def filled(home, name, fronts, backs=""):
    """A letter for each counter, the same for those that look alike."""
    copy, letters = Copy(*find_scenario(name), home), fronts + backs
    cuts = {
        Cut(
            f"{at}.png", f"{letters.index(letter)}.png", 1, front=f"{at - len(fronts)}.png" * (at >= len(fronts))
        ): plain(ord(letter))
        for at, letter in enumerate(letters)
    }
    Pool(copy).add(cuts)
    Pool(copy).sort(cuts, {})
    return copy
