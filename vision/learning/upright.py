"""Which way up a face is. Reading does not care, but people do."""

import cv2
import numpy as np

from calibration.arrays import blurred
from calibration.pictures import Picture, as_picture
from vision.difference import BLACK

SIZE = 100
ACROSS, FACTORS, WITHIN_FACTORS = slice(15, 85), slice(68, 90), slice(72, 86)


def upright(picture: Picture) -> Picture:
    """With its factors, a row of mostly upright strokes, along the bottom."""
    grey = cv2.resize(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), (SIZE, SIZE), interpolation=cv2.INTER_AREA)
    logs = blurred(np.log(grey + np.float32(BLACK)), 1.5)
    ratings = []
    for turns in range(4):
        down, across = np.abs(np.gradient(np.rot90(logs, turns)))
        ratings.append(across[FACTORS, ACROSS].mean() - down[WITHIN_FACTORS, ACROSS].mean() / 2)
    return as_picture(np.ascontiguousarray(np.rot90(picture, int(np.argmax(ratings)))))
