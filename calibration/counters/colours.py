"""Whether two faces are printed on the same colour, which is all that Hexsight can tell of their nation."""

import math

from PIL import Image, ImageStat

Colour = tuple[float, ...]

LIGHT = 1.3  # the ratio by which the light may differ between two faces of one picture
SAME, OTHER = 15, 45  # in levels of red, green and blue; between the two, nothing is said


def ground(face: Image.Image) -> Colour:
    return tuple(ImageStat.Stat(face).median)


def belies(one: Colour, other: Colour, of_one_nation: bool) -> bool:
    gain = min(LIGHT, max(1 / LIGHT, (sum(one) + 1) / (sum(other) + 1)))
    return math.dist(one, [gain * level for level in other]) > OTHER if of_one_nation else math.dist(one, other) < SAME
