"""Why a picture could not be used, in words that say what to do."""

import cv2
import numpy as np

from calibration.arrays import blurred
from calibration.pictures import Picture, shrunk

TOO_DARK = "the picture is too dark: add light"
TOO_BRIGHT = "the picture is washed out: lower the exposure, or move the lamp"
BLURRED = "the picture is blurred: hold the camera still, and let it focus"
TOO_FAR = "the hexes are too small to read: move closer"
TOO_SMALL = "the picture has too few pixels: send it at its full size"

TINY = 200  # pixels
JUDGED_WIDTH = 1000  # pixels; sensor noise has averaged away at this size
DARK = 40  # of 255, for the brightest parts: paper in a dim room is twice this
BRIGHT = 235  # of 255, for the darkest parts
SOFT = 0.17  # the finest detail's strength over that of detail four times as large; in focus it is above 0.3


def poor_quality(picture: Picture) -> str | None:
    if min(picture.shape[:2]) < TINY:
        return TOO_SMALL
    grey = cv2.cvtColor(shrunk(picture, JUDGED_WIDTH / max(picture.shape)), cv2.COLOR_BGR2GRAY).astype(np.float32)
    darkest, brightest = np.percentile(grey, [1, 99])
    if brightest < DARK:
        return TOO_DARK
    if darkest > BRIGHT:
        return TOO_BRIGHT
    fine, coarse = (np.percentile(np.abs(grey - blurred(grey, sigma)), 99.5) for sigma in (1, 4))
    return BLURRED if fine < SOFT * coarse else None
